"""Run one submission in a process of its own, confined or not."""

import json
import shutil
import threading
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from ..bridge.calls import SEPARATOR, Problem
from ..bridge.languages import Language
from ..bridge.process import Process, failure_of
from ..bridge.stand_ins import write_drivers
from ..bridge.system import home_variables, scratch_folder
from ..coin.setting import Setting
from ..errors import CannotRun
from .files import File, Submission
from .interpreters import Octave, Python
from .limits import MISTAKES, kernel_limits, limits
from .sandbox import WAY_OUT, Sandbox
from .staging import Staged, stage
from .trace import Run, read_runs
from .verdict import Remark


@dataclass(frozen=True)
class Launch:
    plan: dict[str, Any]
    staged: Staged
    runs: list[Run]
    excess: Problem | None  # the limit that ended it

    @property
    def came_to_an_end(self) -> bool:
        """Whether any run went through the whole script."""
        return any(r.kind == "complete" and r.ended and not r.erred for r in self.runs)

    def unfinished(self, subject: str) -> Remark:
        if excess := self.excess:
            hint = " Does it loop or wait for ever?" * (excess.kind == "timeout")
            text = f"{subject} {excess.message}.{hint}"
            return Remark("fail", text, MISTAKES[excess.kind])
        text = f"{subject} ended early: an exit, a crash, or too much memory or disk."
        return Remark("fail", text, "crash")


class Runner:
    """Threads may share one. Leaving the `with` block ends what is running."""

    def __init__(
        self,
        languages: Collection[Language],
        timeout: float,
        hidden: Sequence[Path] | None = None,
        insist: bool = True,
    ) -> None:
        """With `hidden` folders, even none, every run is confined.

        Where that cannot be done and we do not `insist`, `unconfined` says why.
        """
        self.timeout, self._hidden, self._insist = timeout, hidden, insist
        self.cancelled, self.unconfined = threading.Event(), ""
        kinds: dict[Language, type[Octave] | type[Python]] = {
            "octave": Octave,
            "python": Python,
        }
        self._interpreters = {language: kinds[language]() for language in languages}
        self._sandbox: Sandbox | None = None

    def __enter__(self) -> Self:
        self._scratch = scratch_folder()
        self._drivers = self._scratch / "drivers"
        try:
            write_drivers(self._drivers)
            own = Path(__file__).with_name("drivers")
            shutil.copytree(own, self._drivers, dirs_exist_ok=True)
            if self._hidden is not None:
                self._confine_if_possible(self._hidden)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _confine_if_possible(self, hidden: Sequence[Path]) -> None:
        try:
            needs = [
                path for each in self._interpreters.values() for path in each.needs
            ]
            self._sandbox = Sandbox(needs, hidden)
        except CannotRun as refusal:
            if self._insist:
                raise CannotRun(f"{refusal} {WAY_OUT}") from None
            self._sandbox, self.unconfined = None, str(refusal)

    def _prove(self, language: Language) -> None:
        """A broken set-up must not be taken for a broken file."""
        each = self._interpreters[language]
        if reason := failure_of(
            self._confine(self._drivers) + each.trial, each.environment
        ):
            where = " under bubblewrap" * bool(self._sandbox)
            raise CannotRun(
                f"{each.trial[0]} does not run as {language.title()}{where} ({reason})."
            )

    def _confine(self, copy: Path) -> list[str]:
        return self._sandbox.command(copy, self._drivers) if self._sandbox else []

    def launch(
        self,
        submission: Submission,
        plan: dict[str, Any],
        setting: Setting,
        traced: bool = False,
        sequel: Sequence[File] = (),
    ) -> Launch:
        """The plan tells the driver which calls or runs to make."""
        language = submission.file.content.language
        interpreter = self._interpreters[language]
        with TemporaryDirectory(
            dir=self._scratch, ignore_cleanup_errors=True
        ) as folder:
            (copy := Path(folder, "student")).mkdir()
            staged = stage(submission, copy, setting, traced, sequel)
            told = plan | staged.plan() | {"libraries": interpreter.libraries}
            (copy / "lab_plan.json").write_text(json.dumps(told))

            confine = self._confine(copy)
            home, drivers = ("/tmp", "/drivers") if confine else (folder, self._drivers)
            command = [*confine, *kernel_limits(self.timeout)]
            command += interpreter.command(str(drivers), submission.exercise)
            environment = interpreter.environment | home_variables(home)
            process = Process(command, Path(folder), environment, within=copy.name)
            try:
                output, excess = process.watch(
                    lambda seconds: process.ended(seconds) or self.cancelled.is_set(),
                    limits(self.timeout),
                )
            finally:
                process.kill()
        runs = read_runs(SEPARATOR.join(output), staged.program.sites)
        if (
            not any(run.ended for run in runs)
            and not excess
            and not self.cancelled.is_set()
        ):
            self._prove(language)
        return Launch(plan, staged, runs, excess)
