"""Turn a failing case into a small, round one that fails in the same way."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ..bridge.languages import Language
from .check import Arguments, Check, Judgement
from .pair import Pair
from .rounder import rounder_arguments

SECONDS = 5  # after which the smallest case so far will do
MOST_STEPS = 1000  # to search for the first wrong one


def shrink(
    check: Check, failure: Judgement, blame: list[Language], pair: Pair
) -> Judgement:
    if failure.case.refusal or not failure.case.shrinkable or _is_costly(failure):
        return failure
    deadline, way = time.monotonic() + SECONDS, _way(failure, blame)

    def improve(candidates: Iterable[Arguments]) -> bool:
        nonlocal failure
        cases = [
            replace(failure.case, arguments=a)
            for a in candidates
            if check.allows(a) and not check.is_slow(a)
        ]
        if cases and time.monotonic() < deadline:
            for each in pair.judge(check, cases):
                if _way(each, blame) == way and not _is_costly(each):
                    failure = each
                    return True
                if time.monotonic() > deadline:
                    break
        return False

    while improve(check.smaller(failure.case, failure.flaws[blame[0]])):
        pass
    for candidates in rounder_arguments(
        lambda: failure.case.arguments, check.is_plain_at_zero
    ):
        improve(candidates)

    arguments = failure.case.arguments
    if 1 < (steps := arguments.get(check.steps, 0)) <= MOST_STEPS:
        improve(arguments | {check.steps: float(n)} for n in range(int(steps)))
    return failure


def _way(judgement: Judgement, blame: list[Language]) -> list[Any]:
    flaws = map(judgement.flaws.get, blame)
    return [f and (f.kind, f.path, f.problem and f.problem.identifier) for f in flaws]


def _is_costly(judgement: Judgement) -> bool:
    """Each further try would cost a time-out, a restart or an import."""
    problems = (reply.problem for reply in judgement.replies.values())
    return any(
        problem and (problem.ends_process or problem.kind == "load")
        for problem in problems
    )
