"""A process under a watchdog. Its output goes to a file, which cannot block it."""

import math
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from . import system
from .calls import SEPARATOR, Problem

PRINTED = "printed"  # the file's name
GLANCE = 0.05  # seconds between looks


class Limits(NamedTuple):
    seconds: float
    megabytes_printed: int = 1
    gigabytes: float = math.inf  # of memory, in all its processes together
    processes: float = math.inf
    by_work: bool = False  # whether seconds are those of CPU, or else of lying idle


class Process:
    def __init__(
        self,
        command: Sequence[str],
        folder: Path,
        environment: Mapping[str, str],
        talks: bool = False,
        within: str = "",
    ) -> None:
        """One that `talks` has pipes for its stdin and its stderr.

        It works in the folder, or in the one `within` it.
        """
        self._printed, self._glances = folder / PRINTED, 0
        self._work = self._idle = 0.0
        with self._printed.open("ab") as printed:
            self.popen = subprocess.Popen(
                command,
                cwd=folder / within,
                env={**environment, "OPENBLAS_NUM_THREADS": "1"},
                stdin=subprocess.PIPE if talks else subprocess.DEVNULL,
                stdout=printed,
                stderr=subprocess.PIPE if talks else subprocess.DEVNULL,
                **system.APART,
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
        texts = (piece.decode(errors="replace") for piece in pieces)
        return [text.replace("\r\n", "\n") for text in texts], problem

    def _excess(self, limits: Limits, seconds: float) -> Problem | None:
        late = Problem("timeout", f"timed out after {limits.seconds:g} s")
        if not limits.by_work:
            return late if seconds > limits.seconds else None
        self._glances += 1
        if self._glances % 4:
            return None
        with suppress(psutil.Error):
            pid = self.popen.pid
            family = [psutil.Process(pid), *system.descendants(pid)]
            # A busy or a suspended machine makes neither of these grow.
            work = sum(sum(each.cpu_times()[:4]) for each in family)
            self._idle += 4 * GLANCE * system.is_idle(family, work > self._work)
            self._work = work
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
            system.kill_descendants(self.popen.pid)
            self.popen.kill()
        system.kill_orphans(self.popen.pid)
        self.popen.wait()


def failure_of(command: Sequence[str], environment: Mapping[str, str]) -> str | None:
    """Why a command of our own does not run, if it does not."""
    trial = subprocess.run(
        command,
        cwd="/",
        env=environment,
        input="",
        capture_output=True,
        errors="replace",
    )
    if trial.returncode:
        return " ".join(trial.stderr.split())[-300:] or f"exit code {trial.returncode}"
    return None
