"""The lecture's models. Each gives ML, MAP and LMS in an Estimate."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import exprel, gammaln

from ._arguments import (
    as_doubles,
    check_evidence,
    check_positive,
    check_single,
    check_tally,
    check_vector,
    check_whole,
    require,
)
from ._arrays import Doubles
from ._conjugate import Estimate as Estimate
from ._conjugate import beta_update, dirichlet_update, gamma_update
from ._logarithms import log_multinomial


def beta_binomial(k: int, n: int, a: float, b: float) -> Estimate[float]:
    """Estimate the chance of success from k successes in n trials.

    The prior is Beta(a, b) and the posterior Beta(a + k, b + n - k).

    >>> print(beta_binomial(437, 980, 1, 1).posterior)
    [438. 544.]
    """
    check_single("beta_binomial", k=k, n=n, a=a, b=b)
    n = int(check_whole("beta_binomial", "n", n, 0, 1e9))
    k = int(check_whole("beta_binomial", "k", k, 0, n))
    a = float(check_positive("beta_binomial", "a", a))
    b = float(check_positive("beta_binomial", "b", b))

    counts = np.array([k, n - k], dtype=float)
    return beta_update(counts, np.array([a, b]), log_multinomial(counts))


def beta_geometric(x: ArrayLike, a: float, b: float) -> Estimate[float]:
    """Estimate the chance of success from waiting times x.

    Each x counts the trials up to and including a success: 1, 2, ... The prior is
    Beta(a, b) and the posterior Beta(a + n, b + sum(x) - n), for n observations.

    >>> print(beta_geometric([3], 2, 1).map)
    0.5
    """
    x, trials = check_tally("beta_geometric", "x", x, 1)
    check_single("beta_geometric", a=a, b=b)
    a = float(check_positive("beta_geometric", "a", a))
    b = float(check_positive("beta_geometric", "b", b))

    # The waiting times fix the order of the successes and failures.
    counts = np.array([x.size, trials - x.size])
    return beta_update(counts, np.array([a, b]), 0)


def dirichlet_multinomial(counts: ArrayLike, alpha: ArrayLike) -> Estimate[Doubles]:
    """Estimate the chance of each class from its count.

    The prior is Dirichlet(alpha) and the posterior Dirichlet(alpha + counts). In
    the MAP, a class whose posterior parameter is at most 1 gets 0.

    >>> print(dirichlet_multinomial([1, 2, 5], [1, 1, 1]).map)
    [0.125 0.25  0.625]
    """
    caller = "dirichlet_multinomial"
    counts, _ = check_tally(caller, "counts", counts, 0)
    alpha = check_positive(caller, "alpha", check_vector(caller, "alpha", alpha))
    if counts.size != alpha.size or counts.size < 2:
        raise ValueError(
            f"{caller}: counts and alpha must have one length of at least 2, "
            f"not {counts.size} and {alpha.size}"
        )

    return dirichlet_update(counts, alpha, log_multinomial(counts))


def gamma_poisson(x: ArrayLike, shape: float, rate: float) -> Estimate[float]:
    """Estimate the mean of a Poisson law from counts x.

    The prior is Gamma(shape, rate), of mean shape / rate, and the posterior
    Gamma(shape + sum(x), rate + n), for n observations.

    >>> print(gamma_poisson([6, 2, 2, 1], 10, 2).lms)
    3.5
    """
    x, total = check_tally("gamma_poisson", "x", x, 0)
    check_single("gamma_poisson", shape=shape, rate=rate)
    shape = float(check_positive("gamma_poisson", "shape", shape))
    rate = float(check_positive("gamma_poisson", "rate", rate))

    return gamma_update(total, x.size, shape, rate, log_multinomial(x))


@np.errstate(all="ignore")
def gamma_exponential(x: ArrayLike, shape: float, rate: float) -> Estimate[float]:
    """Estimate the rate of an exponential law from waiting times x.

    The prior is Gamma(shape, rate), of mean shape / rate, and the posterior
    Gamma(shape + n, rate + sum(x)), for n observations.

    >>> print(gamma_exponential([0.5, 1.5], 2, 2).lms)
    1.0
    """
    x = check_vector("gamma_exponential", "x", x)
    ok = (x >= 0) & (x < np.inf)
    require("gamma_exponential", "x", x, ok, "finite and at least 0")
    check_single("gamma_exponential", shape=shape, rate=rate)
    shape = float(check_positive("gamma_exponential", "shape", shape))
    rate = float(check_positive("gamma_exponential", "rate", rate))

    # Each wait ends in one event, and n events can come in n! orders.
    n = x.size
    return gamma_update(n, float(x.sum()), shape, rate, gammaln(n + 1))


@np.errstate(all="ignore")
def gaussian_gaussian(
    x: ArrayLike, noise_variance: float, prior_mean: float, prior_variance: float
) -> Estimate[float]:
    """Estimate the mean of a Gaussian of known variance from observations x.

    The prior and the posterior are Gaussian, so MAP and LMS are equal.

    >>> print(gaussian_gaussian([98], 80, 110, 120).posterior)
    [102.8  48. ]
    """
    caller = "gaussian_gaussian"
    x = check_vector(caller, "x", x)
    require(caller, "x", x, np.isfinite(x), "finite")
    check_single(caller, noise_variance=noise_variance, prior_mean=prior_mean)
    check_single(caller, prior_variance=prior_variance)
    noise = float(check_positive(caller, "noise_variance", noise_variance))
    m = as_doubles(caller, "prior_mean", prior_mean)
    require(caller, "prior_mean", m, np.isfinite(m), "finite")
    v = float(check_positive(caller, "prior_variance", prior_variance))

    n = x.size
    if n == 0:
        return Estimate(math.nan, float(m), float(m), v, 0.0, np.array([m, v]))

    # Measured from the first observation, data far from zero keep their digits.
    deviation = x - x[0]
    shift = deviation.mean()
    deviation = deviation - shift
    ml = float(x[0] + shift)
    surprise = (x[0] - m) + shift

    # The posterior's mean weighs ML and the prior's mean by each other's variance.
    odds = n * np.divide(v, noise)
    lms = float(ml / (1 + 1 / odds) + m / (1 + odds))
    variance = 1 / (1 / v + n / noise)

    # Standard deviations stay within doubles where variances would not. Before the
    # data are seen, ML has the variance spread^2 = v + noise / n.
    sigma = np.sqrt(noise)
    spread = np.hypot(np.sqrt(v), sigma / np.sqrt(n))
    misfit = np.sum((deviation / sigma) ** 2) + (surprise / spread) ** 2
    volume = n * np.log(2 * np.pi) + (n - 1) * np.log(noise)
    volume = volume + np.log(n) + 2 * np.log(spread)
    log_evidence = float(-(misfit + volume) / 2)
    check_evidence(log_evidence)
    return Estimate(ml, lms, lms, variance, log_evidence, np.array([lms, variance]))


@np.errstate(all="ignore")
def uniform_uniform(x: ArrayLike) -> Estimate[float]:
    """Estimate theta from observations x that are uniform on [0, theta].

    The prior is uniform on [0, 1]. The posterior is proportional to theta^-n on
    [m, 1], where m is the largest of the n observations.

    >>> print(f"{uniform_uniform([0.5]).lms:.4f}")
    0.7213
    """
    x = check_vector("uniform_uniform", "x", x)
    require("uniform_uniform", "x", x, (x > 0) & (x <= 1), "above 0 and at most 1")

    n = x.size
    if n == 0:
        return Estimate(math.nan, math.nan, 1 / 2, 1 / 12, 0.0, np.zeros(2))
    m = float(x.max())

    # With L = log(1 / m), the integral of theta^(k - n) over [m, 1] is
    # m^-max(n - 1 - k, 0) L exprel(-|n - 1 - k| L), which keeps its digits near 1.
    L = abs(np.log(m))
    area = exprel(-abs(n - 1 - np.arange(3)) * L)
    lms = float(m ** min(n - 1, 1) * area[1] / area[0])
    log_evidence = float((n - 1) * L + np.log(L * area[0]))

    # The mean square less the squared mean cancels for a narrow posterior. That is
    # either as good as flat, or has n > 3, where the difference has a closed form.
    if n * L < 1e-4:
        variance = (1 - m) ** 2 / 12
    elif n > 3:
        edge = (n - 2) * np.sinh(L / 2) / np.sinh((n - 2) * L / 2)
        variance = float(lms**2 * (1 - edge**2) / ((n - 1) * (n - 3)))
    else:
        mean_square = float(m ** (n - 1) * area[2] / area[0])
        variance = mean_square - lms**2
    return Estimate(m, m, lms, variance, log_evidence, np.array([m, n]))
