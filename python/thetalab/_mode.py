"""The posterior's mode, for arguments that have been checked."""

import numpy as np

from ._arrays import Doubles

realmin = np.finfo(np.float64).tiny


@np.errstate(all="ignore")
def posterior_mode(N0: Doubles, N1: Doubles, s: Doubles, mu: Doubles) -> Doubles:
    """Solve f'(theta) = 0 by Newton's method, to the last digits."""
    # Where f still rises at 1/2, swap the coin's faces: then the answer is <= 1/2.
    N = N0 + N1
    p = 1 / s
    mirror = np.float64(2 * (N1 - N0) > (0.5 - mu) * p)
    n1 = N1 + mirror * (N0 - N1)
    n0 = N - n1

    # g = theta f' = n1 - b theta - (n0 / (1 - theta) + p) theta^2 is concave.
    # With n0 for n0 / (1 - theta) it is a quadratic, whose root is an upper bound.
    # realmin turns 0 / 0 into 0.
    a = n0 + p
    b = n0 - abs(mirror - mu) * p
    q = abs(b) + np.sqrt(b * b + 4 * a * n1)
    theta = np.minimum((abs(b) - b) / (2 * a) + 2 * n1 / (q + realmin), 0.5)

    # From above, Newton's method descends to the root. Five steps suffice (empirical).
    for _ in range(5):
        rest = 1 - theta
        r = n0 / rest
        c = (r + p) * theta
        secant = b + c
        slope = secant + c + r / rest * theta * theta
        theta = theta + (n1 - secant * theta) / (slope + realmin)
    theta = abs(mirror - theta)

    # With no data the prior decides alone; with a flat prior, the data.
    theta = np.where(N == 0, mu, theta)
    return np.where(s == np.inf, N1 / N, theta)
