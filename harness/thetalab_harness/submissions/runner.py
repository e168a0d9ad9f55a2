"""Run one submission in a process of its own, confined or not."""

import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ..bridge.locate import find_octave, octave_variables
from ..bridge.sources import SUFFIX, Language
from ..errors import CannotRun
from .files import Submission
from .limits import failure_of, run_limited, shell_limits
from .records import Record, read_records
from .sandbox import WAY_OUT, Sandbox
from .staging import stage
from .stand_ins import write_drivers
from .verdict import Remark

ENVIRONMENT = {
    "PATH": "/usr/bin:/bin",
    "LC_ALL": "C.UTF-8",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "MPL_IGNORE_SYSTEM_FONTS": "1",
}
OCTAVE_OPTIONS = ("--norc", "--quiet", "--no-history", "--no-window-system")
PYTHON_OPTIONS = ("-I", "-S", "-B", "-X", "utf8")

# The student's code works in a copy of its copy, which is all that it may write to.
ENTER = """export HOME="$PWD" TMPDIR="$PWD"
cp -R "$1" student && cd student && shift && exec "$@"
"""


@dataclass(frozen=True)
class Run:
    records: list[Record]
    excess: Remark | None  # the limit that ended it
    source: str  # of the file and its helpers

    def unfinished(self, subject: str) -> Remark:
        if excess := self.excess:
            return Remark("fail", f"{subject} {excess.text}", excess.mistake)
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
        packages = [Path(p) for p in sys.path if p.endswith("-packages")]
        self._libraries = os.pathsep.join(map(str, [*libraries, *packages]))
        self._environment = dict(ENVIRONMENT)

        python = Path(sys.executable).resolve()
        self._programs: dict[Language, list[str]] = {
            "python": [str(python), *PYTHON_OPTIONS]
        }
        needed = [python, Path(sys.base_prefix, "lib").resolve(), *packages]
        if "octave" in languages:
            octave = find_octave().resolve()
            octave = Path(
                shutil.which("octave-cli", path=octave.parent) or octave
            ).resolve()
            self._programs["octave"] = [str(octave), *OCTAVE_OPTIONS]
            self._environment |= octave_variables(octave)
            needed += [
                octave,
                *(octave.parent.parent / p for p in ("lib", "share/octave")),
            ]
        self._sandbox = None if hidden is None else Sandbox(needed, hidden)

    def __enter__(self) -> Self:
        self._scratch = tempfile.TemporaryDirectory(prefix="thetalab-")
        self._drivers = Path(self._scratch.name, "drivers")
        try:
            write_drivers(self._drivers)
            self._prove()
        except BaseException:
            self._scratch.cleanup()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._scratch.cleanup()

    def _prove(self) -> None:
        """A broken set-up must not be taken for a class of broken files."""
        libraries = self._libraries.split(os.pathsep)
        trials = {
            "octave": ["--eval", "roots([1, 0, -1]);"],
            "python": [
                "-c",
                f"import sys; sys.path += {libraries}; import numpy",
            ],
        }
        confine = (
            self._sandbox.command(self._drivers, self._drivers) if self._sandbox else []
        )
        for language, program in self._programs.items():
            if reason := failure_of(
                [*confine, *program, *trials[language]], self._environment
            ):
                if self._sandbox:
                    raise CannotRun(
                        f"bubblewrap cannot confine {program[0]} here ({reason}). "
                        + WAY_OUT
                    )
                raise CannotRun(
                    f"{program[0]} does not run as {language.title()} ({reason})."
                )

    def run(
        self,
        submission: Submission,
        calls: Sequence[str] = (),
        numbers: Sequence[float] = (),
    ) -> Run:
        """Make these calls to a function, or give these numbers to the lab's driver."""
        language, exercise = submission.file.language, submission.exercise
        assert language
        with tempfile.TemporaryDirectory(dir=self._scratch.name) as folder:
            copy = Path(folder, "copy")
            copy.mkdir()
            source = stage(submission, copy)
            (copy / "thetalab_calls.txt").write_text("\n".join(calls))

            confine = (
                self._sandbox.command(copy, self._drivers) if self._sandbox else []
            )
            files, drivers = ("/copy", "/drivers") if confine else (copy, self._drivers)
            if language == "octave":
                driver = "thetalab_lab" if exercise == "lab" else "thetalab_ascent"
                start = f"crash_dumps_octave_core(false); {driver}{tuple(numbers)}"
                arguments = ["--path", str(drivers), "--eval", start]
            else:
                driver = f"{drivers}/thetalab_driver.py"
                arguments = [driver, self._libraries, exercise, *map(str, numbers)]
            shell = [
                "/bin/sh",
                "-c",
                shell_limits(self.timeout, bool(confine)) + ENTER,
                "sh",
            ]
            command = [
                *confine,
                *shell,
                str(files),
                *self._programs[language],
                *arguments,
            ]

            output, excess = run_limited(
                command, Path(folder), self._environment, self.timeout, self.cancelled
            )
            return Run(
                read_records(output, copy, exercise + SUFFIX[language]), excess, source
            )
