"""The log posterior f of the coin's bias, and its gradient."""

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import as_doubles, check_model
from ._arrays import Doubles, broadcast


@np.errstate(all="ignore")
def log_posterior(
    theta: ArrayLike, N0: ArrayLike, N1: ArrayLike, s: ArrayLike, mu: ArrayLike = 0
) -> Doubles:
    """The log of the posterior density, up to a constant (exercise 2a).

    f = N1 log(theta) + N0 log(1 - theta) - (theta - mu)^2 / (2 s)
    on [0, 1], and -Inf outside. Arrays broadcast.

    >>> print(f"{log_posterior(0.5, 14, 6, 0.1):.4f}")
    -15.1129
    """
    theta = as_doubles("log_posterior", "theta", theta)
    N0, N1, s, mu = check_model("log_posterior", N0, N1, s, mu)
    theta, N0, N1, s, mu = broadcast("log_posterior", theta, N0, N1, s, mu)

    # Outside [0, 1] the density is zero and the logarithms are not real.
    outside = (theta < 0) | (theta > 1)
    theta = np.where(outside, mu, theta)

    # A zero count adds nothing, even at log(0).
    from_ones = np.where(N1 == 0, 0, N1 * np.log(theta))
    from_zeros = np.where(N0 == 0, 0, N0 * np.log1p(-theta))
    f = from_ones + from_zeros - (theta - mu) ** 2 / (2 * s)
    return np.where(outside, -np.inf, f)[()]


@np.errstate(all="ignore")
def log_posterior_gradient(
    theta: ArrayLike, N0: ArrayLike, N1: ArrayLike, s: ArrayLike, mu: ArrayLike = 0
) -> Doubles:
    """The slope of the log posterior (exercise 2b).

    f1 = N1 / theta - N0 / (1 - theta) - (theta - mu) / s,
    outside [0, 1] too, where an ascent may stray. Arrays broadcast.

    >>> print(log_posterior_gradient(0.5, 14, 6, 0.1))
    -21.0
    """
    theta = as_doubles("log_posterior_gradient", "theta", theta)
    N0, N1, s, mu = check_model("log_posterior_gradient", N0, N1, s, mu)
    theta, N0, N1, s, mu = broadcast("log_posterior_gradient", theta, N0, N1, s, mu)

    # A zero count adds nothing, even at 0 / 0.
    from_ones = np.where(N1 == 0, 0, N1 / theta)
    from_zeros = np.where(N0 == 0, 0, N0 / (1 - theta))
    return from_ones - from_zeros - (theta - mu) / s
