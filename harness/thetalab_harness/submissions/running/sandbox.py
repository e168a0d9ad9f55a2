"""Confine other people's programs with bubblewrap.

They see the system's programs and libraries and their own copy, all read-only, and a
small scratch folder in memory. Nothing else exists for them.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from ...bridge.locate import programs
from ...bridge.process import failure_of
from ...bridge.system import LINUX
from ...errors import CannotRun
from .limits import PROCESSES, SCRATCH_BYTES

SYSTEM = (
    *(f"{top}/{part}" for top in ("", "/usr") for part in ("bin", "lib", "lib64")),
    "/etc/alternatives",
    "/etc/ld.so.cache",
)
# Where a secret module can be installed, inside what must be shown.
INSTALLED = ("{}*", "python3*/*-packages/{}*", "packages/{}*")
ISOLATION = (
    *("--unshare-all", "--unshare-user", "--cap-drop", "ALL"),
    *("--new-session", "--die-with-parent", "--hostname", "sandbox"),
    *("--proc", "/proc", "--dev", "/dev"),
    *("--size", str(SCRATCH_BYTES), "--tmpfs", "/tmp"),
)
# The code works in a copy of its copy. Unconfined, the limit would count the user's
# other processes too.
ENTER = f"""ulimit -u {4 * PROCESSES} 2>/dev/null || ulimit -p {4 * PROCESSES}
cp -R /copy student && cd student && exec "$@"
"""
REMEDIES = {
    "--size": "It needs bubblewrap 0.7 or newer, not setuid: `thetalab install-octave` "
    "brings one.",
    "ermission|not permitted|namespace": "It needs user namespaces. On Ubuntu 24.04 "
    "and later, allow them with `sudo sysctl -w "
    "kernel.apparmor_restrict_unprivileged_userns=0`.",
}
WAY_OUT = "--no-sandbox runs the files unconfined, with all your rights."


class Sandbox:
    """The bubblewrap command that shows the `needed` paths, and hides the secrets."""

    def __init__(
        self, needed: Iterable[Path], secret: Iterable[Path], modules: Iterable[str]
    ) -> None:
        if not LINUX:
            raise CannotRun("Confinement needs Linux and bubblewrap.")
        options, reason = [*ISOLATION, *_mounts(needed, secret, modules)], None
        for program in programs("bwrap"):
            self._start = [str(program), *options]
            if not (reason := failure_of([*self._start, "/bin/sh", "-c", ":"], {})):
                return
        if not reason:
            raise CannotRun(
                "bubblewrap, which confines the students' files, was not found: run "
                "`thetalab install-octave`, which brings it."
            )
        remedy = [text for sign, text in REMEDIES.items() if re.search(sign, reason)]
        refusal = f"bubblewrap cannot confine anything here ({reason})."
        raise CannotRun(" ".join([refusal, *remedy[:1]]))

    def command(self, copy: Path, drivers: Path) -> list[str]:
        """What goes before a command, for it to work on the copy and find /drivers."""
        return [
            *self._start,
            *("--ro-bind", str(copy), "/copy", "--ro-bind", str(drivers), "/drivers"),
            *("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"),
            *("/bin/sh", "-c", ENTER, "sh"),
        ]


def _mounts(
    needed: Iterable[Path], secret: Iterable[Path], modules: Iterable[str]
) -> list[str]:
    shown = {path for path in (*map(Path, SYSTEM), *needed) if path.exists()}
    secrets = {Path.home(), *secret}
    patterns = [place.format(name) for name in modules for place in INSTALLED]
    secrets |= {p for top in shown for pattern in patterns for p in top.glob(pattern)}

    mounts = {path: ["--ro-bind", str(path), str(path)] for path in shown}
    for top in shown:
        for path in (path.resolve() for path in secrets if path.is_dir()):
            if path.is_relative_to(top.resolve()) and path != top.resolve():
                cover = top / path.relative_to(top.resolve())
                mounts[cover] = ["--tmpfs", str(cover)]

    # Outer folders first, so that what is needed inside a secret one still shows.
    words = [word for path in sorted(mounts) for word in mounts[path]]
    covers = [path for path, mount in mounts.items() if mount[0] == "--tmpfs"]
    return words + [word for path in covers for word in ("--remount-ro", str(path))]
