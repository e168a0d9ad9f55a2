"""Exercise 4c: what a gradient ascent with a fixed step does."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import check_ascent, check_model, check_whole
from ._arrays import Doubles
from ._mode import posterior_mode
from .posterior import log_posterior_gradient

Function: TypeAlias = Callable[[Any], Any]


@np.errstate(all="ignore")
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
        x = x + gamma * f1(x)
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
    theta = posterior_mode(N0, N1, s, mu)

    # A zero count adds nothing, even at 0 / 0.
    from_ones = np.where(N1 == 0, 0, N1 / theta**2)
    from_zeros = np.where(N0 == 0, 0, N0 / (1 - theta) ** 2)
    gamma = 2 / (from_ones + from_zeros + 1 / s)

    # The ascent walks past a maximum at an end point, unless f is level there.
    at_end = (theta == 0) | (theta == 1)
    sloping = log_posterior_gradient(theta, N0, N1, s, mu) != 0
    gamma = np.where(at_end & sloping, 0, gamma)
    return np.where(np.isnan(theta), np.nan, gamma)[()]
