"""Three estimates of a coin's bias from N0 zeros and N1 ones."""

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import check_counts, check_model, check_single
from ._arrays import Doubles, in_blocks
from ._mode import posterior_mode
from ._quadrature import posterior_nodes


@np.errstate(all="ignore")
def theta_ml(N0: ArrayLike, N1: ArrayLike) -> Doubles:
    """The maximum likelihood estimate (exercise 1b).

    theta = N1 / (N0 + N1), or NaN with no data. Arrays broadcast.

    >>> print(theta_ml(14, 6))
    0.3
    """
    N0, N1 = check_counts("theta_ml", N0, N1)
    return N1 / (N0 + N1)


def theta_map(N0: ArrayLike, N1: ArrayLike, s: ArrayLike, mu: ArrayLike = 0) -> Doubles:
    """The maximum a posteriori estimate (exercise 2).

    The prior is a Gaussian of variance s around mu, cut to [0, 1]; s = Inf makes
    it uniform. This is the middle one of map_roots, found faster and to full
    accuracy. Arrays broadcast.

    >>> print(f"{theta_map(14, 6, 0.1):.4f}")
    0.2729
    """
    N0, N1, s, mu = check_model("theta_map", N0, N1, s, mu)
    return in_blocks(posterior_mode, 8192, N0, N1, s, mu)


def map_roots(N0: ArrayLike, N1: ArrayLike, s: ArrayLike, mu: ArrayLike = 0) -> Doubles:
    """The three roots of the MAP's cubic, ascending (exercise 3b).

    theta^3 - (1 + mu) theta^2 + (mu - s N) theta + s N1, with N = N0 + N1,
    is >= 0 at 0 and <= 0 at 1. So its roots are real, and the middle one is the MAP.

    >>> print(map_roots(14, 6, 0.1).round(4))
    [-1.1631  0.2729  1.8902]
    """
    check_single("map_roots", N0=N0, N1=N1, s=s, mu=mu)
    N0, N1, s, mu = check_model("map_roots", N0, N1, s, mu)
    N = N0 + N1
    if N == 0:
        return np.array([0, mu, 1])
    if s == np.inf:
        # As the prior flattens, the outer roots run off to infinity.
        return np.array([-np.inf, N1 / N, np.inf])

    # Rounding can split a double root into a complex pair.
    cubic = [1, -(1 + mu), mu - s * N, s * N1]
    return np.sort(np.roots(np.array(cubic)).real)


def theta_lms(N0: ArrayLike, N1: ArrayLike, s: ArrayLike, mu: ArrayLike = 0) -> Doubles:
    """The least mean squares estimate, which is the posterior's mean.

    The prior is that of theta_map. Arrays broadcast.

    >>> print(f"{theta_lms(14, 6, 0.1):.4f}")
    0.2906
    """
    N0, N1, s, mu = check_model("theta_lms", N0, N1, s, mu)
    return in_blocks(posterior_mean, 256, N0, N1, s, mu)


def posterior_mean(N0: Doubles, N1: Doubles, s: Doubles, mu: Doubles) -> Doubles:
    columns = (array.reshape(-1, 1) for array in (N0, N1, s, mu))
    mode, offset, weight = posterior_nodes(*columns)
    return mode[:, 0] + (weight * offset).sum(1) / weight.sum(1)
