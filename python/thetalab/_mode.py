"""The posterior's mode, for arguments that have been checked."""

import numpy as np

from ._arrays import Doubles


@np.errstate(all="ignore")
def posterior_mode(N0: Doubles, N1: Doubles, s: Doubles, mu: Doubles) -> Doubles:
    """Solve f'(theta) = 0 by Newton's method, to the last digits."""
    # Where f still rises at 1/2, swap the coin's faces: then the answer is <= 1/2.
    mirror = 2 * (N1 - N0) > (0.5 - mu) / s
    n0 = np.where(mirror, N1, N0)
    n1 = np.where(mirror, N0, N1)
    centre = np.where(mirror, 1 - mu, mu)

    # g = theta f' = n1 - b theta - (n0 / (1 - theta) + p) theta^2 is concave.
    p = 1 / s
    b = n0 - centre * p

    # With n0 for n0 / (1 - theta), g is a quadratic, whose root is an upper bound.
    # Of the two formulas for that root, take the one in which nothing cancels.
    a = n0 + p
    radical = np.sqrt(b**2 + 4 * a * n1)
    bound = np.where(b > 0, 2 * n1 / (radical + b), (radical - b) / (2 * a))
    theta = np.minimum(bound, 0.5)

    # From above, Newton's method descends to the root. Five steps suffice (empirical).
    for _ in range(5):
        r = n0 / (1 - theta)
        g = n1 - b * theta - (r + p) * theta**2
        g1 = -b - 2 * (r + p) * theta - r / (1 - theta) * theta**2
        theta = theta - g / g1

    # If f falls from the start, the mode is the end point. Then swap the faces back.
    theta = np.where((n1 == 0) & (b >= 0), 0, theta)
    theta = np.where(mirror, 1 - theta, theta)

    # With no data the prior decides alone; with a flat prior, the data.
    N = N0 + N1
    theta = np.where(N == 0, mu, theta)
    return np.where(s == np.inf, N1 / N, theta)
