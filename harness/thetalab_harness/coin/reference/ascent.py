"""The exact ascent, and how far rounding can take a right one from it."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from flint import arb

from ...verify.expected import EPS, FEW, UNDERFLOW, Array, Expected, elementwise

# A gradient as the terms that add up to it, in plain arithmetic on any kind of number.
type Terms = Callable[[Any], Sequence[Any]]

# Past this relative error a run is chaotic, and the linear bound no longer holds.
CHAOS = 1e-9


def coin_gradient(N0: float, N1: float, s: float, mu: float) -> Terms:
    """f' by its plain formula, as the lab's f1 has it."""
    if s == math.inf:
        return lambda x: (N1 / x, -N0 / (1 - x))
    return lambda x: (N1 / x, -N0 / (1 - x), -x / s, (0 * x + mu) / s)


def _largest_terms(f1: Terms, x: Array, gamma: float) -> Array:
    return abs(x) + abs(gamma) * sum(abs(term) for term in f1(x))


@np.errstate(all="ignore")
def ascent_step(f1: Terms, x: Array, gamma: float) -> Expected:
    """The iterate after each x. This judges diverging and chaotic runs too."""
    terms = _largest_terms(f1, x, gamma)
    regular = terms < 1e290
    after = elementwise(
        lambda before: arb(before) + gamma * sum(f1(arb(before))),
        np.where(regular, x, 0.5),
    )

    # From a pole, Inf or NaN there is no way back; near overflow, order matters.
    lost = ~np.isfinite(x) | (~np.isfinite(terms) & ((x == 0) | (x == 1)))
    return Expected(
        np.where(lost, np.nan, after),
        np.where(regular, FEW * terms + UNDERFLOW, np.inf),
    )


@np.errstate(all="ignore")
def ascent_run(f1: Terms, x0: float, gamma: float, n: float) -> Expected:
    """The n-th iterate. Each step adds rounding and scales the error before it."""
    x, step = arb(x0), arb(gamma)
    path = [float(x0)]
    for _ in range(int(n)):
        x = sum((step * term for term in f1(x)), x).mid()
        path.append(float(x))

    before = np.array(path[:-1])
    rounding = FEW * _largest_terms(f1, before, gamma) + UNDERFLOW
    second_derivative = np.imag(sum(f1(before + 1e-100j))) / 1e-100
    pull = gamma * second_derivative
    gain = abs(1 + pull) + np.fmin(1e-4, 1e-3 * abs(pull))  # room for the next order

    bound = 0.0
    for size, scale, added in zip(
        path[1:], np.asarray(gain).tolist(), rounding.tolist(), strict=True
    ):
        bound = scale * bound + added
        if not (bound < CHAOS * max(1, abs(size)) and abs(size) < 1e290):
            return Expected(0, math.inf)
    return Expected(path[-1], bound)


def ascent_end(f1: Terms, x: float, gamma: float, n: float) -> float:
    """Where a run ends in plain doubles: enough to tell whether it arrives."""
    try:
        for _ in range(int(n)):
            x, before = x + gamma * sum(f1(x)), x
            if not abs(x - before) > EPS * abs(x):
                break
    except ArithmeticError:
        return math.nan
    return x
