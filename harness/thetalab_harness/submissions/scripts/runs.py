"""Run a script many times, setting and reading its spots."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...bridge.calls import Problem, Reply
from ...bridge.values import Opaque, Value, literal
from ..calls import reply_of
from ..errors import read_error
from ..files import Submission
from ..running.runner import Program
from .spots import Spot

# How a spot is wanted. A run ends as soon as it has passed all the required ones.
REQUIRED, REPEATED, ONCE = 1, 2, 3
STEPS = 2 * 10**9  # from which a run counts down its passes of loops and its calls
FEW_NUMBERS, ALL_NUMBERS = 64, 10**5  # to be sent of an array
FAILED = Opaque("statement that failed")


class Job(NamedTuple):
    """Some runs with the same settings."""

    seed: int
    settings: Mapping[Spot, Value] = {}
    runs: int = 1
    is_widened: bool = False  # whether many Gaussian numbers lie far out


class Error(NamedTuple):
    """A statement that failed in a run."""

    problem: Problem
    is_aside: bool
    position: int  # how many spots the run had passed


@dataclass
class Run:
    """What one run showed, by the numbers of the spots, in the order of passing."""

    values: dict[int, Value] = field(default_factory=dict)
    steps: dict[int, int] = field(default_factory=dict)  # that it took to get there
    errors: list[Error] = field(default_factory=list)
    calls: dict[int, list[Reply]] = field(default_factory=dict)


class Column(NamedTuple):
    """A value that each run may have."""

    spot: Spot
    key: int | str | None = None  # of an item within the spot's value
    is_first: bool = False  # whether it is the first of an array's numbers
    factor: float = 1

    def of(self, run: Run) -> Value:
        """Its value in a run, or None."""
        value = run.values.get(self.spot.number)
        if isinstance(self.key, str) and isinstance(value, dict):
            value = value.get(self.key)
        elif isinstance(self.key, int) and isinstance(value, tuple | list | np.ndarray):
            items = value.ravel() if isinstance(value, np.ndarray) else value
            value = items[self.key] if self.key < len(items) else None
            value = np.asarray(value) if isinstance(value, np.generic) else value
        if self.factor != 1 and isinstance(value, np.ndarray):
            value = np.asarray(value * self.factor)
        if self.is_first and isinstance(value, np.ndarray) and value.size:
            return np.asarray(value.flat[0])
        return value


class Unfinished(Exception):
    """The process ended before it had made the runs."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class Script:
    """A script that has been run once to its end, and can be run again."""

    def __init__(
        self, submission: Submission, program: Program, spots: list[Spot]
    ) -> None:
        self.submission, self.program, self.spots = submission, program, spots
        self.exercise, self.language = submission.exercise, program.staged.language
        wanted = dict.fromkeys(range(1, len(spots) + 1), ONCE) | {
            len(spots) + 1: REQUIRED
        }
        runs, self.problem = self._ask(wanted, [Job(1)], 2000, {})
        self.first = runs[0]
        # The spots that the first run passed, in their order.
        self.passed = [spots[k - 1] for k in self.first.values if 0 < k <= len(spots)]
        self.position = {spot: k for k, spot in enumerate(self.passed)}

    def value(self, spot: Spot) -> Value:
        """Its value in the first run."""
        return self.first.values[spot.number]

    def steps(self, spot: Spot) -> int:
        """The work that the first run did before it came to a spot."""
        return self.first.steps[spot.number]

    def run(
        self,
        read: Iterable[Spot],
        jobs: Sequence[Job],
        most: int = ALL_NUMBERS,
        repeated: Iterable[Spot] = (),
        calls: Mapping[Spot, Sequence[Sequence[Value]]] = {},
    ) -> list[Run]:
        """Make the runs, each until it has passed the spots to `read`.

        Of the `repeated` spots and those that are set, a run keeps the last value.
        After each run, the functions at the spots in `calls` get those arguments.
        """
        spots = sorted({*read, *calls}, key=self.position.__getitem__)
        # A run may pass a branch by, so it waits for one only if nothing comes later.
        sure = [spot for spot in spots if not spot.in_branch]
        last = spots[spots.index(sure[-1]) :] if sure else spots
        wanted = {spot.number: ONCE if spot.in_branch else REQUIRED for spot in spots}
        for spot in (*repeated, *(spot for job in jobs for spot in job.settings)):
            wanted[spot.number] = REPEATED
        wanted |= {spot.number: REQUIRED for spot in last}
        runs, problem = self._ask(wanted, jobs, most, calls)
        if problem or len(runs) <= sum(job.runs for job in jobs):
            raise Unfinished(problem or Problem("crash", "gave no result"))
        return runs[: sum(job.runs for job in jobs)]

    def _ask(
        self,
        wanted: Mapping[int, int],
        jobs: Sequence[Job],
        most: int,
        calls: Mapping[Spot, Sequence[Sequence[Value]]],
    ) -> tuple[list[Run], Problem | None]:
        """The runs, of which the last is unfinished or empty."""
        scripts = self.program.staged.scripts
        probes = [[spot.number, each] for spot, each in calls.items()]
        if self.language == "octave":
            which = literal("".join(f"{name[:-2]};" for name in scripts), "octave")
            modes = str([wanted.get(k, 0) for k in range(1, len(self.spots) + 2)])
        else:
            which, modes = repr(scripts), repr(wanted)
        written = ", ".join(map(self._written, jobs))
        written = f"{{{written}}}" if self.language == "octave" else f"[{written}]"
        answer = self.program.ask(
            f"grader_runs({which}, {modes}, {STEPS}, {most}, "
            f"{literal(probes, self.language)}, {written})"
        )

        runs, replies = [Run()], None
        for message in answer.messages:
            run, (kind, number, left, value) = runs[-1], message
            if kind == "end":
                runs.append(Run())
                replies = None
            elif kind == "calls":
                replies = run.calls.setdefault(number, [])
            elif replies is not None:
                replies.append(reply_of(message))
            elif kind == "error":
                run.errors.append(
                    Error(read_error(value), bool(number), len(run.values))
                )
            else:
                run.values[number] = FAILED if kind == "failed" else value
                run.steps[number] = STEPS - left
        return runs, answer.problem

    def _written(self, job: Job) -> str:
        numbers = [spot.number for spot in job.settings]
        values = literal(list(job.settings.values()), self.language)
        text = f"{job.seed}, {job.runs}, {job.is_widened:d}, {numbers}, {values}"
        return f"{{{text}}}" if self.language == "octave" else f"({text})"


def is_numeric(value: Value) -> bool:
    """True for an array of numbers, even an empty one."""
    return isinstance(value, np.ndarray)


def is_number(value: Value) -> bool:
    """True for one finite number."""
    return (
        isinstance(value, np.ndarray) and value.size == 1 and bool(np.isfinite(value))
    )


def key_of(value: Value) -> object:
    """Something hashable that is equal for equal values."""
    if isinstance(value, np.ndarray):
        return value.tobytes()
    return repr(value)


def varies(values: Iterable[Value]) -> bool:
    """True if at least two of the values differ."""
    return len(set(map(key_of, values))) > 1


def as_argument(value: Value, language: str) -> Value:
    """A value that was read in one script, as it is set in another."""
    if not isinstance(value, np.ndarray):
        return value
    if value.size == 1 and not np.iscomplexobj(value):
        number = float(value.item())
        return int(number) if number.is_integer() and abs(number) < 1e15 else number
    return value.squeeze() if language == "python" else value
