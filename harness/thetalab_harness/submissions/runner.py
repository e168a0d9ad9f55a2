"""Run one submission in a process of its own, confined or not."""

import shutil
import tempfile
import threading
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ..bridge.calls import Problem
from ..bridge.languages import SUFFIX, Language
from ..bridge.process import Process, scratch_folder
from ..bridge.stand_ins import write_drivers
from ..errors import CannotRun
from .files import Submission
from .interpreters import Octave, Python
from .limits import MISTAKES, failure_of, limits, shell_limits
from .records import Record, read_records
from .sandbox import WAY_OUT, Sandbox
from .staging import stage
from .verdict import Remark

# The student's code works in a copy of its copy, which is all that it may write to.
ENTER = """export HOME="$PWD" TMPDIR="$PWD"
cp -R "$1" student && cd student && shift && exec "$@"
"""


@dataclass(frozen=True)
class Run:
    records: list[Record]
    excess: Problem | None  # the limit that ended it
    source: str  # of the file and its helpers

    def unfinished(self, subject: str) -> Remark:
        if excess := self.excess:
            hint = " Is there a loop that never ends?" * (excess.kind == "timeout")
            text = f"{subject} {excess.message}.{hint}"
            return Remark("fail", text, MISTAKES[excess.kind])
        text = f"{subject} ended early: an exit, a crash, or too much memory or disk."
        return Remark("fail", text, "crash")


class Runner:
    """Threads may share one. Leaving the `with` block ends what is running."""

    def __init__(
        self,
        languages: Collection[Language | None],
        timeout: float,
        hidden: Sequence[Path] | None = None,
        libraries: Sequence[Path] = (),
    ) -> None:
        """With `hidden` folders, even none, every run is confined."""
        self.timeout = timeout
        self.cancelled = threading.Event()
        self._interpreters: dict[Language, Octave | Python] = {
            "python": Python(libraries)
        }
        if "octave" in languages:
            self._interpreters["octave"] = Octave()
        needs = [path for each in self._interpreters.values() for path in each.needs]
        self._sandbox = None if hidden is None else Sandbox(needs, hidden)

    def __enter__(self) -> Self:
        self._scratch = scratch_folder()
        self._drivers = self._scratch / "drivers"
        try:
            write_drivers(self._drivers, "pkg")
            own = Path(__file__).with_name("drivers")
            shutil.copytree(own, self._drivers, dirs_exist_ok=True)
            self._prove()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _prove(self) -> None:
        """A broken set-up must not be taken for a class of broken files."""
        for language, each in self._interpreters.items():
            if reason := failure_of(
                self._confine(self._drivers) + each.trial, each.environment
            ):
                program = each.trial[0]
                raise CannotRun(
                    f"bubblewrap cannot confine {program} here ({reason}). {WAY_OUT}"
                    if self._sandbox
                    else f"{program} does not run as {language.title()} ({reason})."
                )

    def _confine(self, copy: Path) -> list[str]:
        return self._sandbox.command(copy, self._drivers) if self._sandbox else []

    def run(
        self,
        submission: Submission,
        calls: Sequence[str] = (),
        numbers: Sequence[float] = (),
    ) -> Run:
        """Make these calls to a function, or give these numbers to the lab's driver."""
        language, exercise = submission.file.language, submission.exercise
        assert language
        with tempfile.TemporaryDirectory(dir=self._scratch) as folder:
            copy = Path(folder, "copy")
            copy.mkdir()
            source = stage(submission, copy)
            (copy / "thetalab_calls.txt").write_text("\n".join(calls))

            confine, interpreter = self._confine(copy), self._interpreters[language]
            files, drivers = ("/copy", "/drivers") if confine else (copy, self._drivers)
            shell = shell_limits(self.timeout, confined=bool(confine)) + ENTER
            command = [*confine, "/bin/sh", "-c", shell, "sh", str(files)]
            command += interpreter.command(str(drivers), exercise, numbers)
            process = Process(command, Path(folder), interpreter.environment)
            try:
                output, excess = process.watch(
                    lambda seconds: process.ended(seconds) or self.cancelled.is_set(),
                    limits(self.timeout),
                )
            finally:
                process.kill()
            records = read_records(output, copy, exercise + SUFFIX[language])
        return Run(records, excess, source)
