"""A process under a watchdog. Its output goes to a file, which cannot block it."""

import math
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from .calls import SEPARATOR, Problem

PRINTED = "printed"  # the file's name
GLANCE = 0.05  # seconds between looks


class Limits(NamedTuple):
    seconds: float
    megabytes_printed: int = 1
    gigabytes: float = math.inf  # of memory, in all its processes together
    processes: float = math.inf
    by_work: bool = False  # whether seconds are those of CPU, or else of lying idle


def scratch_folder() -> Path:
    """Octave would split a folder on its path at a colon."""
    parent = "/tmp" if os.pathsep in tempfile.gettempdir() else None
    return Path(tempfile.mkdtemp(prefix="harness-", dir=parent)).resolve()


class Process:
    def __init__(
        self,
        command: Sequence[str],
        folder: Path,
        environment: Mapping[str, str],
        talks: bool = False,
    ) -> None:
        """One that `talks` has pipes for its stdin and its stderr."""
        self._printed, self._glances, self._idle = folder / PRINTED, 0, 0.0
        with self._printed.open("ab") as printed:
            self.popen = subprocess.Popen(
                command,
                cwd=folder,
                env={**environment, "OPENBLAS_NUM_THREADS": "1"},
                stdin=subprocess.PIPE if talks else subprocess.DEVNULL,
                stdout=printed,
                stderr=subprocess.PIPE if talks else subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is ours to handle
            )

    def watch(
        self, done: Callable[[float], bool], limits: Limits, calls: int = 0
    ) -> tuple[list[str], Problem | None]:
        """What it printed, cut at each separator, and the limit that it passed.

        `done` waits for at most so many seconds. The limits on time and output begin
        anew after each of the first `calls` separators.
        """
        pieces, size, start = [b""], 0, time.monotonic()
        problem, finished = None, False
        with self._printed.open("r+b") as printed:
            while not (finished or problem):
                finished = done(GLANCE)
                while not problem and (chunk := printed.read(2**20)):
                    for k, part in enumerate(chunk.split(SEPARATOR.encode())):
                        if k and len(pieces) <= calls:
                            size, start = 0, time.monotonic()
                        pieces[-1:] = [pieces[-1], part] if k else [pieces[-1] + part]
                        if (size := size + len(part)) > limits.megabytes_printed * 1e6:
                            most = f"more than {limits.megabytes_printed} MB"
                            problem = Problem(
                                "flood", f"flooded the output with {most}"
                            )
                            break
                if not (finished or problem):
                    problem = self._excess(limits, time.monotonic() - start)
            printed.truncate(0)
        return [piece.decode(errors="replace") for piece in pieces], problem

    def _excess(self, limits: Limits, seconds: float) -> Problem | None:
        late = Problem("timeout", f"timed out after {limits.seconds:g} s")
        if not limits.by_work:
            return late if seconds > limits.seconds else None
        self._glances += 1
        if self._glances % 4:
            return None
        with suppress(psutil.Error):
            family = [psutil.Process(self.popen.pid), *descendants(self.popen.pid)]
            # A busy or a suspended machine makes neither of these grow.
            self._idle += (
                4 * GLANCE * all(each.status() == "sleeping" for each in family)
            )
            work = sum(sum(each.cpu_times()[:4]) for each in family)
            if max(work, self._idle) > limits.seconds:
                return late
            if len(family) > limits.processes:
                return Problem(
                    "size", f"started more than {limits.processes} processes"
                )
            if (
                sum(each.memory_info().rss for each in family)
                > limits.gigabytes * 2**30
            ):
                return Problem(
                    "size", f"used more than {limits.gigabytes} GB of memory"
                )
        return None

    def ended(self, seconds: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self.popen.wait(seconds)
        return self.popen.returncode is not None

    def kill(self) -> None:
        """With all that it started, orphans too."""
        if self.popen.poll() is None:
            kill_descendants(self.popen.pid)
        with suppress(OSError):
            os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.wait()


def descendants(pid: int) -> list[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).children(recursive=True)
    return []


def kill_descendants(pid: int) -> None:
    for process in (family := descendants(pid)):
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(family, timeout=0.3)
