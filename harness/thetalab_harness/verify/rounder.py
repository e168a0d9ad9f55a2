"""Arguments with rounder numbers, which make a failing case easier to read."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .check import Arguments

SHORT = 16  # elements; in a longer array they are not rounded one by one
ROUND = (0, 1, 2, 3, 5, 10, 20, 0.5, 0.1, 0.25, 0.01, 0.001, -1)


def rounder_arguments(
    current: Callable[[], Arguments],
    is_plain_at_zero: Callable[[str], bool] = lambda _: False,
) -> Iterator[Iterator[Arguments]]:
    """Groups of alternatives to the current arguments, the roundest first in each.

    The caller may adopt one of a group. The next group then starts from that one.
    """
    for _ in range(2):  # a rounder argument can let an earlier one shrink further
        for name, value in current().items():
            if not isinstance(value, (int, float, np.ndarray)):
                continue
            if np.ndim(value):
                yield _all_rounder(current(), name)
            for position in range(np.size(value) if np.size(value) <= SHORT else 0):
                yield _rounder(current(), name, position, is_plain_at_zero(name))


def _all_rounder(arguments: Arguments, name: str) -> Iterator[Arguments]:
    value = arguments[name]
    for decimals in (0, 1, 2, 4) if value.dtype.kind in "fc" else ():
        if np.array_equal(rounded := value.round(decimals) + 0, value, equal_nan=True):
            return
        yield arguments | {name: rounded}


def _rounder(
    arguments: Arguments, name: str, position: int, plain_zero: bool
) -> Iterator[Arguments]:
    array = np.array(arguments[name], subok=True)
    if array.dtype.kind not in "fiu":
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
        if cost(option) < cost(value) and _can_store(array.dtype, option):
            changed = array.copy()
            changed.flat[position] = option
            was_array = isinstance(arguments[name], np.ndarray)
            yield arguments | {name: changed if was_array else changed.item()}


def _can_store(dtype: Any, number: float) -> bool:
    if dtype.kind == "f":
        return True
    return number.is_integer() and np.iinfo(dtype).min <= number <= np.iinfo(dtype).max
