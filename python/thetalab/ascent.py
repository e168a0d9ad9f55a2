"""Gradient ascent with a fixed step."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import check_ascent, check_model, check_whole
from ._arrays import Doubles
from .estimators import theta_map
from .posterior import log_posterior_gradient

Function: TypeAlias = Callable[[Any], Any]


@np.errstate(all="ignore")
def mygradientascent(
    f: Function | None, f1: Function, x0: ArrayLike, gamma: ArrayLike, n: int
) -> Doubles:
    """The n-th iterate of the gradient ascent on f from x0 (exercise 4b).

    Each step is x = x + gamma f1(x), where f1 is the gradient of f; f itself is
    not needed. Nothing keeps x inside [0, 1]. x0 and gamma broadcast.

    >>> print(mygradientascent(lambda x: -x**2, lambda x: -2 * x, 8, 0.25, 3))
    1.0
    """
    x0, gamma, n = check_ascent("mygradientascent", f1, x0, gamma, n)

    def climb(x: Any, gamma: Any) -> Any:
        for _ in range(n):
            x = x + gamma * f1(x)
        return x

    # Python's own floats are the fastest, but raise where NumPy and Octave give Inf.
    if x0.ndim == 0:
        with suppress(ArithmeticError):
            return np.asarray(climb(float(x0), float(gamma)))[()]
    return np.asarray(climb(x0.copy(), gamma))[()]


def ascent_iterates(
    f: Function | None, f1: Function, x0: ArrayLike, gamma: ArrayLike, n: int
) -> Doubles:
    """All n + 1 iterates of mygradientascent, x0 first (exercise 4c).

    There is a row for each iterate and a column for each start.

    >>> print(ascent_iterates(lambda x: -x**2, lambda x: -2 * x, 8, 0.25, 3))
    [8. 4. 2. 1.]
    """
    x, gamma, n = check_ascent("ascent_iterates", f1, x0, gamma, n)
    check_whole("ascent_iterates", "n times the number of starts", n * x.size, 0, 1e8)

    iterates = np.empty((n + 1, x.size))
    iterates[0] = x.ravel()
    for step in range(1, n + 1):
        x = mygradientascent(f, f1, x, gamma, 1)
        iterates[step] = x.ravel()
    return iterates if x.ndim else iterates[:, 0]


@np.errstate(all="ignore")
def max_stable_step(
    N0: ArrayLike, N1: ArrayLike, s: ArrayLike, mu: ArrayLike = 0
) -> Doubles:
    """The step above which the ascent cannot settle on the MAP (exercise 4c).

    Near the MAP, each step multiplies the error by 1 + gamma f'', so the limit is
    2 / |f''|. It is 0 where no step converges. Arrays broadcast.

    >>> print(f"{max_stable_step(14, 6, 0.1):.4f}")
    0.0171
    """
    N0, N1, s, mu = check_model("max_stable_step", N0, N1, s, mu)
    theta = theta_map(N0, N1, s, mu)

    # A zero count adds nothing, even at 0 / 0.
    from_ones = np.where(N1 == 0, 0, N1 / theta**2)
    from_zeros = np.where(N0 == 0, 0, N0 / (1 - theta) ** 2)
    gamma = 2 / (from_ones + from_zeros + 1 / s)

    # The ascent walks past a maximum at an end point, unless f is level there.
    at_end = (theta == 0) | (theta == 1)
    sloping = log_posterior_gradient(theta, N0, N1, s, mu) != 0
    gamma = np.where(at_end & sloping, 0, gamma)
    return np.where(np.isnan(theta), np.nan, gamma)[()]
