"""One twin, ready to take calls."""

import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from ..errors import CannotRun
from .calls import Call, Outcome, Problem
from .locate import find_octave
from .sources import Language, snapshot
from .worker import Stopped, Worker

START_SECONDS = 120
NOT_RUN = Problem("not run", "was not run")


class Twin:
    """Runs batches of calls. After a hang or a crash it starts afresh.

    One thread may run calls while another leaves the `with` block to end them.
    """

    def __init__(self, language: Language, folder: Path, timeout: float) -> None:
        self.language, self.folder, self.timeout = language, folder, timeout
        self.version = ""
        self._program = str(find_octave()) if language == "octave" else sys.executable
        self._worker: Worker | None = None
        self._copies = 0
        self._loaded = self._closed = False
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        self._dismiss()

    def use(self, folder: Path) -> None:
        """Run another copy of the twin from now on."""
        self.folder, self._loaded = folder, False

    def run(self, calls: Sequence[Call]) -> list[Outcome]:
        """An outcome for each call. If one stops the worker, the others are lost."""
        worker = self._worker or self._start()
        try:
            if not self._loaded:
                self._load(worker)
            outcomes: list[Outcome] = worker.ask("run", list(calls), self.timeout)
        except Stopped as stop:
            outcomes = [Outcome(problem=NOT_RUN) for _ in calls]
            outcomes[min(len(worker.printed()), len(calls)) - 1].problem = stop.problem
            self._dismiss()
            return outcomes
        for outcome, printed in zip(outcomes, worker.printed(), strict=False):
            outcome.printed = printed
        return outcomes

    def _start(self) -> Worker:
        with self._lock:
            self._refuse_if_closed()
            worker = self._worker = Worker(self.language)
        try:
            self.version = worker.ask("start", self._program, START_SECONDS)
        except Stopped as stop:
            self._dismiss()
            reason = stop.problem.message
            raise CannotRun(f"{self._program} did not start: it {reason}.") from None
        return worker

    def _load(self, worker: Worker) -> None:
        self._copies += 1
        copy = f"twin{self._copies}/thetalab"
        with self._lock:
            self._refuse_if_closed()
            snapshot(self.folder, self.language, worker.scratch / copy)
        self._loaded = worker.ask("load", copy, self.timeout)

    def _refuse_if_closed(self) -> None:
        if self._closed:
            raise CannotRun("The run was stopped.")

    def _dismiss(self) -> None:
        with self._lock:
            if self._worker:
                self._worker.close()
            self._worker, self._loaded = None, False
