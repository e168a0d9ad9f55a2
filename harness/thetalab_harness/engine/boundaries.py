"""Find inputs just on either side of the place where the code takes another branch.

A limit on a computed value, such as `Re < 2300`, is no value of any argument. But it
lies between a case that takes the branch and one that does not, and bisection finds it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..inputs.base import Inputs
from ..verify.check import Arguments
from .sides import ROLES, Case, Role
from .trials import Contest, Trial

POINTS, ROUNDS = 9, 5  # each round cuts the way to a tenth, so 1e-5 of it is left
MOST_ROUNDS = 12  # for whole numbers, which are followed until they are neighbours
MOST_BRANCHES = 8
SLOW_STEPS = 1000  # of work in a call, beyond which this takes too long


@dataclass
class Bracket:
    """A part of the straight way between two cases, on which a branch changes."""

    role: Role
    mark: Any  # of the branch, which the start takes and the end does not
    start: Case
    end: Arguments  # only those that change along the way
    low: float = 0.0
    high: float = 1.0

    def at(self, share: float) -> Case:
        """The case at this share of the way."""
        arguments = dict(self.start.arguments)
        for name, end in self.end.items():
            way = float(share) * (end - arguments[name])
            arguments[name] = arguments[name] + (
                round(way) if type(end) is int else way
            )
        return replace(self.start, arguments=arguments)

    @property
    def rounds(self) -> int:
        """How many it needs."""
        own = self.start.arguments
        ways = [
            abs(end - own[name]) for name, end in self.end.items() if type(end) is int
        ]
        return min(len(str(max(ways))), MOST_ROUNDS) if ways else ROUNDS


def arguments_at_boundaries(
    contest: Contest, trials: Sequence[Trial], most: int
) -> list[Arguments]:
    """Two sets of arguments for each branch that only some of the trials take."""
    if not trials or np.median([trial.steps for trial in trials]) > SLOW_STEPS:
        return []
    brackets, count = (
        list(_brackets(contest.inputs, trials)),
        min(MOST_BRANCHES, most // 4),
    )
    by_role = {role: [b for b in brackets if b.role == role][:count] for role in ROLES}
    for _ in range(max((b.rounds for own in by_role.values() for b in own), default=0)):
        futures = {
            role: contest.submit(
                role, [b.at(x) for b in own for x in _shares(b)[1:-1]], measured=True
            )
            for role, own in by_role.items()
        }
        for role, own in by_role.items():
            replies = futures[role].result()
            if any(reply.problem and reply.problem.ends_process for reply in replies):
                return []
            for k, bracket in enumerate(own):
                takes = [
                    bracket.mark in r.ran
                    for r in replies[k * POINTS : (k + 1) * POINTS]
                ]
                first_without = [*takes, False].index(False)
                bracket.low, bracket.high = _shares(bracket)[
                    first_without : first_without + 2
                ]
    found = (b.at(x) for own in by_role.values() for b in own for x in (b.low, b.high))
    return [case.arguments for case in found]


def _shares(bracket: Bracket) -> Any:
    return np.linspace(bracket.low, bracket.high, POINTS + 2)


def _brackets(inputs: Inputs, trials: Sequence[Trial]) -> Iterator[Bracket]:
    """One for each way in which the lines of a side divide the trials."""
    for role in ROLES:
        marks = sorted(
            frozenset().union(*(trial.replies[role].ran for trial in trials))
        )
        seen = {(True,) * len(trials)}
        for mark in marks:
            takes = tuple(mark in trial.replies[role].ran for trial in trials)
            if takes in seen:
                continue
            seen |= {takes, tuple(not each for each in takes)}
            with_it = [t.case for t, each in zip(trials, takes, strict=True) if each]
            without = [
                t.case for t, each in zip(trials, takes, strict=True) if not each
            ]
            ends = (
                (a, _movable_arguments(inputs, a, b))
                for a in with_it[:10]
                for b in without
            )
            if found := next((pair for pair in ends if pair[1]), None):
                yield Bracket(role, mark, *found)


def _is_float(value: Any) -> bool:
    kind = getattr(value, "dtype", np.dtype(int)).kind
    return isinstance(value, float) or kind in "fc"


def _movable_arguments(inputs: Inputs, start: Case, end: Case) -> Arguments:
    """The end's real arguments, if their shapes fit, or else its whole numbers."""
    if start.arguments.keys() != end.arguments.keys():
        return {}
    reals = {}
    for name, value in end.arguments.items():
        own = start.arguments[name]
        if _is_float(value) and inputs.is_real(name) is not False:
            # One example may pass a text or a cell where another passes numbers.
            fits = isinstance(
                own, (int, float, complex, np.number, np.ndarray)
            ) and np.shape(own) == np.shape(value)
            if not (fits and np.isfinite([value, own]).all()):
                return {}
            reals[name] = value
    wholes = {
        name: value
        for name, value in end.arguments.items()
        if type(value) is int
        and type(start.arguments[name]) is int
        and value != start.arguments[name]
        and inputs.is_a_range(name)
    }
    return reals or wholes
