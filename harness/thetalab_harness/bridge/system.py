"""All that differs between Linux, macOS and Windows."""

import ctypes
import os
import signal
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

WINDOWS, LINUX = os.name == "nt", sys.platform == "linux"

# For Popen: a group of its own, since Ctrl-C is ours to handle.
APART: dict[str, Any] = (
    {"creationflags": 0x200}  # CREATE_NEW_PROCESS_GROUP
    if WINDOWS
    else {"start_new_session": True}
)


def cores() -> int:
    """Those that we may use. macOS cannot tell."""
    affinity = getattr(psutil.Process(), "cpu_affinity", None)
    return len(affinity()) if affinity else os.cpu_count() or 1


def scratch_folder() -> Path:
    """Octave would split a folder on its path at the separator."""
    other = Path.home() if WINDOWS else Path("/tmp")
    parent = other if os.pathsep in tempfile.gettempdir() else None
    return Path(tempfile.mkdtemp(prefix="harness-", dir=parent)).resolve()


def octaves_off_the_path() -> list[Path]:
    """Where installers leave it, the newest first."""
    places = [
        *(
            (os.environ[name], f"{within}GNU Octave/Octave-*/mingw*/bin/octave-cli.exe")
            for name, within in (("PROGRAMFILES", ""), ("LOCALAPPDATA", "Programs/"))
            if name in os.environ
        ),
        ("/Applications", "Octave*.app/Contents/Resources/usr/bin/octave-cli"),
    ]
    found = (path for top, pattern in places for path in Path(top).glob(pattern))
    return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)


def home_variables(folder: str) -> dict[str, str]:
    """What makes a program take this folder for its home and its scratch space."""
    return dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), folder)


def bare_environment() -> dict[str, str]:
    """The least in which programs start."""
    if WINDOWS:
        return {name: os.environ.get(name, "") for name in ("PATH", "SYSTEMROOT")}
    return {"PATH": "/usr/bin:/bin", "LC_ALL": "C.UTF-8"}


def within_limits(seconds: int, file_bytes: int, memory_bytes: int) -> list[str]:
    """What goes before a command for the kernel to keep limits, even if we are killed.

    Windows has none of these, and macOS none on memory: there our watchdog is alone.
    """
    if WINDOWS:
        return []
    limits = ["-c 0", f"-t {seconds}", f"-f {file_bytes // 512}"]
    limits += [f"-v {memory_bytes // 1024}"] * LINUX
    script = "".join(f"ulimit {limit}; " for limit in limits) + 'exec "$@"'
    return ["/bin/sh", "-c", script, "sh"]


def append_stdout_to(path: str) -> None:
    """On Windows an inherited file forgets that it was opened to append."""
    with open(path, "ab") as file:
        os.dup2(file.fileno(), 1)


@contextmanager
def directed_rounding(direction: int) -> Iterator[None]:
    """Make this thread's arithmetic round up, down or toward 0, for 1, 2 or 3."""
    library = ctypes.CDLL("ucrtbase" if WINDOWS else None)
    # C's constants depend on the processor: x86, ARM, or any under Windows.
    for unit in (0x100,) if WINDOWS else (0x400, 0x400000):
        if library.fesetround(direction * unit) == 0:
            break
    try:
        yield
    finally:
        library.fesetround(0)


def is_idle(family: Sequence[psutil.Process], has_worked: bool) -> bool:
    """Only Linux tells a process that sleeps from one that waits for a core."""
    if LINUX:
        return all(each.status() == psutil.STATUS_SLEEPING for each in family)
    return not has_worked


def descendants(pid: int) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return psutil.Process(pid).children(recursive=True)
    return []


def kill_descendants(pid: int) -> None:
    for process in (family := descendants(pid)):
        with suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(family, timeout=0.3)


def kill_orphans(leader: int) -> None:
    """What is left of the group of a process that was started APART."""
    if sys.platform != "win32":
        with suppress(OSError):  # macOS refuses if only zombies are left
            os.killpg(leader, signal.SIGKILL)
