"""Do the experiments follow the laws that they should?

Each test rejects right draws with a chance below ALPHA, however many there are and
whenever they were stopped. A script meets so few tests that the
chance of failing right draws stays below one in a million.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..verify.expected import Array

MOST_EXPERIMENTS = 12  # in one script that are tested, four times each, in two launches
ALPHA = 1e-6 / (8 * MOST_EXPERIMENTS + 1)
FEWEST_ROWS, MOST_ROWS = 20, 20_000
FAVOURED = 5  # in log likelihood: enough to need no more draws
RIVAL_BIASES = (0.5, 0.8, 0.9, 0.95, 1.05, 1.1, 1.25, 2)  # times theta

erf = np.vectorize(math.erf, otypes=[float])


class Law(NamedTuple):
    """A Gaussian cut to [0, top]."""

    variance: Any
    centre: float
    top: Any = 1.0

    @np.errstate(all="ignore")
    def shares_and_likelihood(self, theta: Array) -> tuple[Array, float]:
        scale = np.sqrt(2 * np.clip(self.variance, 1e-30, 1e12))
        low, z, high = ((x - self.centre) / scale for x in (0, theta, self.top))
        mass = erf(high) - erf(low)
        density = -z * z - np.log(mass * scale * math.sqrt(math.pi) / 2)
        likelihood = np.where(theta <= self.top, density, -np.inf).sum()
        return np.minimum((erf(z) - erf(low)) / mass, 1), float(likelihood)

    def likelihood(self, theta: Array) -> float:
        return self.shares_and_likelihood(theta)[1]

    def rivals(self) -> dict[str, Law]:
        """The laws that students draw from by mistake."""
        v, centre, other = self.variance, self.centre, 0.5 if self.centre != 0.5 else 0
        fixed = np.unique(v)[: 12 if np.ptp(v) else 0]
        return {f"fixed at {each:g}": Law(each, centre) for each in fixed} | {
            "squared": Law(v**2, centre),
            "root": Law(v**0.5, centre),
            "centre": Law(v, other),
            "centre, squared": Law(v**2, other),
            "centre, root": Law(v**0.5, other),
            "doubled": Law(2 * v, centre),
            "halved": Law(v / 2, centre),
            "uniform": Law(1e12, centre),
            "in deviations": Law(v, centre, np.minimum(centre + v**0.5, 1)),
        }


def _not_uniform(shares: Array) -> bool:
    """The Dvoretzky-Kiefer-Wolfowitz bound, for every possible number of rows."""
    n = len(shares)
    distance = np.max(abs(np.sort(shares) - (np.arange(n) + 0.5) / n)) + 0.5 / n
    return bool(distance > math.sqrt(math.log(2 * MOST_ROWS / ALPHA) / (2 * n)))


def _outdone(likelihood: float, rivals: Sequence[float]) -> bool:
    """By Ville's inequality, a likelihood ratio rarely gets this large."""
    return max(rivals) > likelihood + math.log(len(rivals) / ALPHA)


def follows(theta: Array, law: Law) -> bool:
    shares, likelihood = law.shares_and_likelihood(theta)
    rivals = [rival.likelihood(theta) for rival in law.rivals().values()]
    return not _not_uniform(shares) and not _outdone(likelihood, rivals)


def is_favoured(theta: Array, law: Law) -> bool:
    """Whether the draws show this law, and no rival that they could tell from it."""
    grid = (np.arange(len(theta)) * 0.618034 % 1) * 0.98 + 0.01
    own, shares = law.likelihood(theta), law.shares_and_likelihood(grid)[0]
    return all(
        own > rival.likelihood(theta) + FAVOURED
        for rival in law.rivals().values()
        if abs(rival.shares_and_likelihood(grid)[0] - shares).max() > 0.1
    )


@np.errstate(all="ignore")
def tosses_follow(theta: Array, N1: Array, N: Array) -> bool:
    from scipy.special import bdtr, xlog1py, xlogy

    def likelihood(chance: Array) -> float:
        return float(np.sum(xlogy(N1, chance) + xlog1py(N - N1, -chance)))

    # A count's share of its law is uniform once we pick at random within its step.
    trials = N.astype(int)
    below = np.where(N1 > 0, bdtr(np.maximum(N1 - 1, 0), trials, theta), 0)
    within = np.random.default_rng(0).random(len(theta))
    shares = below + within * (bdtr(N1, trials, theta) - below)

    rivals = [np.minimum(theta * factor, (1 + theta) / 2) for factor in RIVAL_BIASES]
    rivals += [1 - theta, np.full_like(theta, 0.5), 0.95 * theta + 0.05]
    rivals += [np.full_like(theta, 0.25)]
    return not _not_uniform(shares) and not _outdone(
        likelihood(theta), list(map(likelihood, rivals))
    )
