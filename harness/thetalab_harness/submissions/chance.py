"""Do the runs follow the laws that they should?

Each of the four tests rejects right runs with a chance below ALPHA, however many
there are and whenever they were stopped, so all together stay below one in a million.
"""

import math
from collections.abc import Sequence

import numpy as np
from scipy.special import bdtr, erf, xlog1py, xlogy

from ..verify.expected import Array
from .experiments import READINGS, Reading

ALPHA = 2e-7
MOST_RUNS = 2000

UNIFORM = Reading(0, -math.inf)
RIVAL_PRIORS = (*READINGS, UNIFORM, Reading(0, 0.5), Reading(0.5, 0.5))
RIVAL_BIASES = (0.5, 0.8, 0.9, 0.95, 1.05, 1.1, 1.25, 2)  # times theta


def _not_uniform(shares: Array) -> bool:
    """The Dvoretzky-Kiefer-Wolfowitz bound, for every possible number of runs."""
    n = len(shares)
    distance = np.max(abs(np.sort(shares) - (np.arange(n) + 0.5) / n)) + 0.5 / n
    return bool(distance > math.sqrt(math.log(2 * MOST_RUNS / ALPHA) / (2 * n)))


def _outdone(log_likelihood: float, rivals: Sequence[float]) -> bool:
    """By Ville's inequality, a likelihood ratio rarely gets this large."""
    return max(rivals) > log_likelihood + math.log(len(rivals) / ALPHA)


@np.errstate(all="ignore")
def _prior(theta: Array, s: Array, reading: Reading) -> tuple[Array, float]:
    """The share of the prior below each theta, and the log likelihood of all."""
    if reading == UNIFORM:
        return theta, 0.0
    scale = np.sqrt(2 * np.minimum(reading.variance(s), 1e30))
    low, z, high = ((x - reading.centre) / scale for x in (0, theta, 1))
    mass = erf(high) - erf(low)
    log_density = -z * z - np.log(mass * scale * math.sqrt(math.pi) / 2)
    return (erf(z) - erf(low)) / mass, float(log_density.sum())


def follows_prior(theta: Array, s: Array, reading: Reading) -> bool:
    shares, log_likelihood = _prior(theta, s, reading)
    rivals = [_prior(theta, s, rival)[1] for rival in RIVAL_PRIORS]
    return not _not_uniform(shares) and not _outdone(log_likelihood, rivals)


def singles_out(theta: Array, s: Array, reading: Reading) -> bool:
    """Whether even these few draws show this prior, and no other that students use."""
    others = (_prior(theta, s, r)[1] for r in (*READINGS, UNIFORM) if r != reading)
    return _prior(theta, s, reading)[1] > max(others) + math.log(1e4)


def likeliest_prior(theta: Array, s: Array) -> Reading | None:
    """The known prior that the draws follow, if there is one."""
    best = max(RIVAL_PRIORS, key=lambda reading: _prior(theta, s, reading)[1])
    return best if follows_prior(theta, s, best) else None


def follows_theta(theta: Array, N0: Array, N1: Array) -> bool:
    def log_likelihood(chance: Array) -> float:
        return float(np.sum(xlogy(N1, chance) + xlog1py(N0, -chance)))

    # A count's share of its law is uniform once we pick at random within its step.
    N = (N0 + N1).astype(int)
    below = np.where(N1 > 0, bdtr(np.maximum(N1 - 1, 0), N, theta), 0)
    within = np.random.default_rng(0).random(len(theta))
    shares = below + within * (bdtr(N1, N, theta) - below)

    rivals = [np.minimum(theta * factor, (1 + theta) / 2) for factor in RIVAL_BIASES]
    rivals += [1 - theta, np.full_like(theta, 0.5), 0.95 * theta + 0.05]
    outdone = _outdone(log_likelihood(theta), list(map(log_likelihood, rivals)))
    return not _not_uniform(shares) and not outdone
