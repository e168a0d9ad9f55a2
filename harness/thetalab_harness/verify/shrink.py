"""Turn a failing case into a small, round one that fails in the same way."""

import math
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ..bridge.languages import Language
from .check import Arguments, Check, Judgement
from .pair import Pair

SECONDS = 5  # after which the smallest case so far will do
SHORT = 16  # elements; in a longer array they are not rounded one by one
MOST_STEPS = 1000  # to search for the first wrong one
ROUND = (0, 1, 2, 3, 5, 10, 20, 0.5, 0.1, 0.25, 0.01, 0.001, -1)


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
                    check.screen([each], pair)
                    if _way(each, blame) == way and not each.set_aside:
                        failure = each
                        return True
                if time.monotonic() > deadline:
                    break
        return False

    while improve(check.smaller(failure.case, failure.flaws[blame[0]])):
        pass
    for _ in range(2):  # a rounder argument can let an earlier one shrink further
        for name, value in failure.case.arguments.items():
            if name in check.sizes or not isinstance(value, (int, float, np.ndarray)):
                continue
            if np.ndim(value):
                improve(_all_rounder(failure.case.arguments, name))
            for position in range(np.size(value) if np.size(value) <= SHORT else 0):
                arguments, plain = failure.case.arguments, check.is_plain_at_zero(name)
                improve(_rounder(arguments, name, position, plain))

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


def _all_rounder(arguments: Arguments, name: str) -> Iterator[Arguments]:
    value = arguments[name]
    for decimals in (0, 1, 2, 4) if value.dtype.kind in "fc" else ():
        if np.array_equal(rounded := value.round(decimals) + 0, value, equal_nan=True):
            return
        yield arguments | {name: rounded}


def _rounder(
    arguments: Arguments, name: str, position: int, plain_zero: bool
) -> Iterator[Arguments]:
    array = np.array(arguments[name])
    if array.dtype.kind not in "fi":
        return
    value, options = float(array.flat[position]), set(map(float, ROUND))
    if math.isfinite(value):
        options |= {10.0**power for power in range(-12, 13, 3)}
        options |= {float(f"{value:.{digits}g}") for digits in (1, 2, 3, 6, 9, 13)}

    def cost(number: float) -> tuple[Any, ...]:
        if number == 0:
            return (0, 0) if plain_zero else (1, 0.75)
        if not math.isfinite(number):
            return (2, 0)
        digits = len(np.format_float_scientific(abs(number), trim="-").split("e")[0])
        return digits, abs(math.log10(abs(number))), number < 0

    for option in sorted(options, key=cost):
        if cost(option) < cost(value) and (
            array.dtype.kind == "f" or option.is_integer()
        ):
            changed = array.copy()
            changed.flat[position] = option
            yield arguments | {name: changed if changed.ndim else changed.item()}
