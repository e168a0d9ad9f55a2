"""The statements of a side's code, and which of them have run."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..bridge.languages import Place


class Step(NamedTuple):
    """One statement. It has run if a reply's `ran` holds any of its marks."""

    line: int
    marks: frozenset[Hashable]
    names: frozenset[str]  # that it mentions, among them the functions that it calls
    only_raises: bool  # true on the straight way to an error


@dataclass(eq=False)
class Routine:
    """A function, or the top level of a script."""

    name: str
    file: Path  # the user's own
    steps: list[Step] = field(default_factory=list)
    always_counts: bool = False  # even if nothing calls it


class Reach(NamedTuple):
    """How much of a side's code has run.

    Lines that only raise an error are left out.
    """

    reached: int
    not_reached: list[Place]

    @property
    def total(self) -> int:
        """The number of lines that count."""
        return self.reached + len(self.not_reached)


def reach_of(routines: Collection[Routine], ran: Iterable[Hashable]) -> Reach:
    """Count the routines that ran, and those that their other lines would call."""
    marks = set(ran)
    counted = [
        routine
        for routine in routines
        if routine.always_counts or any(step.marks & marks for step in routine.steps)
    ]
    lines: dict[Place, bool] = {}
    for routine in counted:
        for step in routine.steps:
            if step.only_raises:
                continue
            place, has_run = Place(routine.file, step.line), bool(step.marks & marks)
            lines[place] = lines.get(place, True) and has_run
            if not has_run:
                called = [each for each in routines if each.name in step.names]
                counted += [each for each in called if each not in counted]
    missed = [place for place, has_run in lines.items() if not has_run]
    return Reach(len(lines) - len(missed), sorted(missed))
