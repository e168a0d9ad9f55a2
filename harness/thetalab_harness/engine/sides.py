"""The two roles in a comparison, and the cases that both are given."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, Protocol, Self

from ..bridge.calls import Call, Reply, Script
from ..bridge.source import Source
from ..inputs.base import Inputs, with_axis_moved
from ..verify.check import Arguments
from .conventions import Conventions

type Role = Literal["reference", "candidate"]
ROLES: tuple[Role, Role] = ("reference", "candidate")

# How a case goes beyond what the user declared, if it does.
type Extension = Literal["", "large", "small", "omitted", "threshold"]


@dataclass(frozen=True)
class Case:
    """The arguments of one call, and the seed of its random numbers."""

    arguments: Arguments
    seed: int
    extension: Extension = ""
    may_be_refused: bool = False  # by the reference, as it may lie outside the domain
    key: tuple[int | str, ...] = ()  # by which a recording finds its answer


class Runner(Protocol):
    """What makes a side's calls: a worker's session, or the caller's own process."""

    source: Source

    def start(self) -> object: ...
    def use(self, source: Source) -> None: ...
    def run(self, calls: Sequence[Any]) -> list[Reply]: ...
    def __exit__(self, *_: object) -> None: ...


class Side:
    """A function or script in one role. Its calls are made in a thread of its own."""

    is_live = True  # false for a recording, which can answer only its own cases

    def __init__(self, role: Role, runner: Runner, name: str, is_script: bool) -> None:
        """`name` is what a call names: the function, or the file of the script."""
        self.role, self.runner, self.name, self.is_script = (
            role,
            runner,
            name,
            is_script,
        )
        self.language = runner.source.language
        self.outputs = 1  # to ask of Octave
        self._queue = ThreadPoolExecutor(1)

    def __enter__(self) -> Self:
        self._started = self._queue.submit(self.runner.start)
        return self

    def __exit__(self, *_: object) -> None:
        self._queue.shutdown(wait=False, cancel_futures=True)
        self.runner.__exit__()

    def submit(self, calls: Sequence[Call | Script]) -> Future[list[Reply]]:
        """Start on these calls, and return at once."""

        def run() -> list[Reply]:
            self._started.result()
            return self.runner.run(calls) if calls else []

        return self._queue.submit(run)

    def submit_cases(
        self,
        cases: Sequence[Case],
        inputs: Inputs,
        conventions: Conventions,
        measured: bool,
        rounding: int,
    ) -> Future[list[Reply]]:
        """Start on the calls for these cases."""
        return self.submit(
            [
                self.call(
                    self.given(case, inputs, conventions), case.seed, measured, rounding
                )
                for case in cases
            ]
        )

    def use(self, source: Source) -> None:
        """Run this source from the next call on."""
        self._queue.submit(self.runner.use, source).result()

    @contextmanager
    def trying(self, source: Source, edits: dict[Path, str]) -> Iterator[None]:
        """Run an edited copy of a source for a while."""
        original = self.runner.source
        self.use(replace(source, edits={**source.edits, **edits}))
        try:
            yield
        finally:
            self.use(original)

    def given(self, case: Case, inputs: Inputs, conventions: Conventions) -> Arguments:
        """The arguments in the form in which this side gets them."""
        given = {
            n: inputs.given(n, v, self.language) for n, v in case.arguments.items()
        }
        has_pages_first = self.role == conventions.ported
        if conventions.allowed and has_pages_first != (inputs.written_for == "python"):
            axes = (2, 0) if has_pages_first else (0, 2)
            for name in given:
                if conventions.allows("pages-first", name):
                    given[name] = with_axis_moved(given[name], *axes)
        return given

    def call(
        self, arguments: Arguments, seed: int, measured: bool, rounding: int
    ) -> Call | Script:
        """The request for one case."""
        if self.is_script:
            return Script(self.name, seed=seed, measured=measured, rounding=rounding)
        places = ", ".join(f"{{{name}}}" for name in arguments)
        return Call(
            f"{self.name}({places})", arguments, self.outputs, seed, measured, rounding
        )
