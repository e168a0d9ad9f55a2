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
MOST_BRANCHES = 8
MOST_SECONDS = 2  # of CPU time, in all


@dataclass
class Bracket:
    """A part of the straight way between two cases, on which a branch changes."""

    role: Role
    mark: Any  # of the branch, which the start takes and the end does not
    start: Case
    end: Arguments  # only those that are real numbers
    low: float = 0.0
    high: float = 1.0

    def at(self, share: float) -> Case:
        """The case at this share of the way."""
        own = self.start.arguments
        moved = {
            name: own[name] + float(share) * (end - own[name])
            for name, end in self.end.items()
        }
        return replace(self.start, arguments=own | moved)


def arguments_at_boundaries(
    contest: Contest, trials: Sequence[Trial], most: int
) -> list[Arguments]:
    """Two sets of arguments for each branch that only some of the trials take."""
    brackets = list(_brackets(contest.inputs, trials))
    seconds = (
        np.median([r.seconds for t in trials for r in t.replies.values()] or [0]) * 2
    )
    affordable = int(MOST_SECONDS / (POINTS * ROUNDS * seconds + 1e-6))
    by_role = {role: [b for b in brackets if b.role == role] for role in ROLES}
    count = min(MOST_BRANCHES, affordable, most // 4)
    by_role = {role: own[:count] for role, own in by_role.items() if own[:count]}
    for _ in range(ROUNDS if by_role else 0):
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
                (a, _real_arguments(inputs, a, b))
                for a in with_it[:10]
                for b in without
            )
            if found := next((pair for pair in ends if pair[1]), None):
                yield Bracket(role, mark, *found)


def _real_arguments(inputs: Inputs, start: Case, end: Case) -> Arguments:
    """The end's real arguments, if all of them have the shapes of the start's."""
    reals = {}
    for name, value in end.arguments.items():
        own = start.arguments[name]
        is_float = (
            isinstance(value, float)
            or getattr(value, "dtype", np.dtype(int)).kind in "fc"
        )
        if is_float and inputs.is_real(name) is not False:
            if np.shape(value) != np.shape(own) or not np.isfinite([value, own]).all():
                return {}
            reals[name] = value
    return reals
