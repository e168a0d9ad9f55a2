"""The lab's random experiment."""

from typing import NamedTuple

import numpy as np
from scipy.special import erf, erfc, erfcinv, erfinv

from ._arguments import check_prior, check_single, check_whole


class Experiment(NamedTuple):
    """The coin's true bias, and the zeros and ones that it gave."""

    theta_true: float
    N0: int
    N1: int


def simulate(seed: int, N: int, s: float, mu: float = 0) -> Experiment:
    """Draw a coin from the prior and toss it N times (exercise 3a).

    A seed gives the same experiment in Octave and in Python. The caller's random
    numbers are left as they were.

    >>> simulate(42, 20, 0.1).N1
    10
    """
    check_single("simulate", seed=seed, N=N, s=s, mu=mu)
    seed = int(check_whole("simulate", "seed", seed, 0, 2**32 - 1))
    N = int(check_whole("simulate", "N", N, 0, 1e7))
    s, mu = map(float, check_prior("simulate", s, mu))

    # With the brackets, these are the very numbers of Octave's generator.
    generator = np.random.RandomState([seed])

    theta_true = prior_quantile(generator.rand(), s, mu)
    N1 = int(np.count_nonzero(generator.rand(N) < theta_true))
    return Experiment(theta_true, N - N1, N1)


def prior_quantile(u: float, s: float, mu: float) -> float:
    """The theta that has a share u of the prior below it."""
    if s == np.inf:
        return u

    # In the unit z = (theta - mu) / scale, the prior's CDF is erf(z), rescaled.
    scale = np.sqrt(2 * s)
    low = -mu / scale
    high = (1 - mu) / scale
    level = (1 - u) * erf(low) + u * erf(high)
    if abs(level) < 0.5:
        z = erfinv(level)
    else:
        # In a tail, work with 1 - |level|, which keeps its digits.
        side = np.sign(level)
        tail = (1 - u) * erfc(side * low) + u * erfc(side * high)
        z = erfcinv(tail)
        # Octave's erfcinv is off by 1e-9 here; one Newton step mends that.
        z = side * (z + (erfc(z) - tail) * np.sqrt(np.pi) / 2 * np.exp(z**2))
    return float(min(max(mu + scale * z, 0), 1))
