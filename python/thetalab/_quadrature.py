"""Integrals over the posterior, for arguments that have been checked."""

import numpy as np

from ._arrays import Doubles
from ._mode import posterior_mode

# 48 nodes integrate a peak that falls by exp(-40) to within rounding (empirical).
NODES, WEIGHTS = np.polynomial.legendre.leggauss(48)
NEGLIGIBLE = -40


@np.errstate(all="ignore")
def posterior_nodes(
    N0: Doubles,
    N1: Doubles,
    s: Doubles,
    mu: Doubles,
    upper: Doubles | float = np.inf,
) -> tuple[Doubles, Doubles, Doubles]:
    """A Gauss-Legendre rule for the posterior below upper, a row for each problem.

    The arguments are columns. The integral of h(theta) exp(f(theta) - f(mode)) is
    the sum of weight h(mode + offset) along the row.
    """
    # A variance of 1e30 is flat to every digit, and keeps Inf out of the sums.
    s = np.minimum(s, 1e30)
    mode = posterior_mode(N0, N1, s, mu)

    # f(mode + d) - f(mode), as a tangent plus what bends away from it: that way
    # no large terms cancel. Where a count is zero, any positive distance will do.
    to_zero = mode + (N1 == 0)
    to_one = 1 - mode + (N0 == 0)
    slope = N1 / to_zero - N0 * mode / to_one + (minus_product(mu, s, N0) - mode) / s

    def fall(d: Doubles) -> Doubles:
        bend = N1 * log1p_bend(d / to_zero) + N0 * log1p_bend(-d / to_one)
        return slope * d + bend - d * d / (2 * s)

    # Pull each end of [0, 1] in, by ever finer factors, while nothing is lost.
    reach = np.hstack([-mode, 1 - mode])
    for power in range(5, -5, -1):
        closer = reach * 0.5 ** (2**power)
        reach = np.where(fall(closer) < NEGLIGIBLE, closer, reach)
    left, right = reach[:, :1], reach[:, 1:]
    right = np.maximum(left, np.minimum(right, upper - mode))

    half = (right - left) / 2
    offset = left + half * (1 + NODES)
    return mode, offset, half * WEIGHTS * np.exp(fall(offset))


def log1p_bend(x: Doubles) -> Doubles:
    """log(1 + x) - x, by the series of 2 atanh(y) where the two would cancel."""
    y = x / (2 + x)
    y2 = y * y
    series = y * (y2 * (2 / 3 + y2 * (2 / 5 + y2 * (2 / 7))) - x)
    return np.where(abs(x) < 0.02, series, np.log1p(x) - x)


def minus_product(c: Doubles, a: Doubles, b: Doubles) -> Doubles:
    """c - a b, even where they cancel: a product of singles is an exact double."""
    a_high = a.astype(np.float32).astype(np.float64)
    b_high = b.astype(np.float32).astype(np.float64)
    return c - a_high * b_high - a_high * (b - b_high) - (a - a_high) * b
