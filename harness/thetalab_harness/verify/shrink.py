"""Turn a failing case into a small, round one that fails in the same way."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ..bridge.calls import Arguments
from .check import Check
from .judge import Judgement

SECONDS = 5  # after which the smallest case so far will do
SHORT = 4  # elements; in a longer vector they are not rounded one by one
ROUND = (0, 1, 2, 3, 5, 10, 20, 0.5, 0.1, 0.25, 0.01, 0.001, -1)

# Runs candidates, and gives the first that still fails.
Retry = Callable[[Sequence[Arguments]], Judgement | None]


def shrink(check: Check, failure: Judgement, index: int, retry: Retry) -> Judgement:
    if failure.case.refusal or not failure.case.shrinkable:
        return failure
    deadline = time.monotonic() + SECONDS

    def improve(candidates: Iterable[Arguments]) -> bool:
        nonlocal failure
        allowed = [arguments for arguments in candidates if check.allows(arguments)]
        smaller = retry(allowed) if allowed and time.monotonic() < deadline else None
        failure = smaller or failure
        return smaller is not None

    def current() -> Arguments:
        return failure.case.call.arguments

    if check.shape(current()):
        improve([check.one_case(current(), index)])
    while improve(_shorter(current())):
        pass
    for _ in range(2):  # a rounder argument can let an earlier one shrink further
        for name in current():
            for position in range(
                np.size(current()[name]) if np.size(current()[name]) <= SHORT else 0
            ):
                improve(_rounder(current(), name, position))

    # For an ascent, n is then the first step that goes wrong.
    if "gamma" in current() and 1 < current().get("n", 0) <= 1000:
        improve(current() | {"n": float(n)} for n in range(int(current()["n"])))
    return failure


def _shorter(arguments: Arguments) -> Iterator[Arguments]:
    """The vectors, all cut to the same part."""
    length = max((len(v) for v in arguments.values() if np.ndim(v) == 1), default=0)
    half = (length + 1) // 2
    for part in (
        slice(1),
        slice(2),
        slice(half),
        slice(half, None),
        slice(1, None),
        slice(-1),
    ):
        if 0 < len(range(length)[part]) < length:
            yield {
                name: value[part] if np.shape(value) == (length,) else value
                for name, value in arguments.items()
            }


def _rounder(arguments: Arguments, name: str, position: int) -> Iterator[Arguments]:
    value = float(np.ravel(arguments[name])[position])
    if not math.isfinite(value):
        options = set(map(float, ROUND))
    else:
        options = {*map(float, ROUND), *(10.0**power for power in range(-12, 13, 3))}
        options |= {float(f"{value:.{digits}g}") for digits in (1, 2, 3, 6, 9, 13)}

    def cost(number: float) -> tuple[Any, ...]:
        if number == 0:  # the default centre, but a special case for anything else
            return (0, 0) if name.endswith("mu") else (1, 0.75)
        if not math.isfinite(number):
            return (2, 0)
        digits = len(np.format_float_scientific(abs(number), trim="-").split("e")[0])
        return digits, abs(math.log10(abs(number))), number < 0

    for option in sorted(options, key=cost):
        if cost(option) < cost(value):
            changed = np.array(arguments[name])
            changed.flat[position] = option
            yield arguments | {name: changed if changed.ndim else option}
