"""Exercise 4b: gradient ascent with a fixed step."""

from collections.abc import Callable
from typing import Any

import numpy as np

Function = Callable[[Any], Any]


@np.errstate(all="ignore")  # as in Octave, 1 / 0 is Inf without a word
def mygradientascent(
    f: Function | None, f1: Function, x0: Any, gamma: Any, n: int
) -> Any:
    """The n-th iterate of the gradient ascent on f from x0 (exercise 4b).

    f1 is the gradient of f; f itself is not needed. Nothing keeps x inside [0, 1].
    x0 and gamma may be arrays, for several ascents at once.

    >>> print(mygradientascent(lambda x: -x**2, lambda x: -2 * x, 8, 0.25, 3))
    1.0
    """
    x0, gamma, n = check_arguments(f1, x0, gamma, n)
    x = x0
    for _ in range(n):
        x = x + gamma * f1(x)
    return x


# That is the whole exercise. The rest refuses arguments that make no sense.


def check_arguments(f1: Function, x0: Any, gamma: Any, n: Any) -> tuple[Any, Any, int]:
    if not callable(f1):
        raise ValueError("mygradientascent: f1 must be a function")
    x0 = checked("x0", x0, lambda x0: True, "")
    rule = "finite and at least 0"
    gamma = checked("gamma", gamma, lambda g: (g >= 0) & (g < np.inf), rule)
    rule = "a whole number from 0 to 100000000"
    n = checked("n", n, lambda n: (n >= 0) & (n <= 1e8) & (n == np.floor(n)), rule)
    if n.ndim > 0:
        raise ValueError("mygradientascent: n must be a single number, not an array")
    try:
        x0 = x0 * np.ones(gamma.shape)  # a start for each ascent
    except ValueError:
        raise ValueError(
            "mygradientascent: the arguments' sizes do not match"
        ) from None
    return x0, gamma, int(n)


def checked(name: str, value: Any, allowed: Function, rule: str) -> Any:
    if is_masked(value):
        advice = "drop them with .compressed()"
        raise ValueError(
            f"mygradientascent: {name} must have no masked elements: {advice}"
        )
    if np.asarray(value).dtype.kind not in "biuf":
        raise ValueError(f"mygradientascent: {name} must be real and numeric")
    value = np.array(value, float)[()]
    for position in np.flatnonzero(np.logical_not(allowed(value))):
        bad = f"{value.flat[position]:.15g}"
        if float(bad) != value.flat[position]:
            bad = f"{value.flat[position]:.17g}"
        bad = bad.replace("inf", "Inf").replace("nan", "NaN")
        if value.size > 1:
            bad += f" (at position {position})"
        raise ValueError(f"mygradientascent: {name} must be {rule}, not {bad}")
    return value


def is_masked(value: Any) -> bool:
    listed = isinstance(value, (list, tuple))
    return any(map(is_masked, value)) if listed else np.ma.is_masked(value)
