"""The reference is held against mpmath and conjugate-models."""

from math import inf

import mpmath as mp
import numpy as np
import pytest
from conjugate import distributions as laws
from conjugate import models
from pytest import approx

from thetalab_harness.coin import reference

mp.mp.dps = 40


def posterior(N0, N1, s, mu):
    return lambda t: t**N1 * (1 - t) ** N0 * mp.exp(-((t - mu) ** 2) / (2 * mp.mpf(s)))


@pytest.mark.parametrize(
    "model",
    [
        (14, 6, 0.1, 0),
        (3, 1, 1e-4, 0.9),
        (1, 400, 7, 0.2),
        (7e11, 3e11, 1e-12, 0),
        (1e12, 1, 1e-12, 1),
    ],
)
def test_mode_and_mean(model):
    N0, N1, s, mu = map(mp.mpf, model)
    low, high = mp.mpf(0), mp.mpf(1)
    for _ in range(130):
        t = (low + high) / 2
        low, high = (t, high) if N1 / t - N0 / (1 - t) > (t - mu) / s else (low, t)
    assert reference.coin.theta_map(*model).value == float(t)
    assert reference.coin.map_roots(*model).value[1] == float(t)

    width = (N1 / t**2 + N0 / (1 - t) ** 2 + 1 / s) ** -0.5
    edges = sorted({min(max(t + k * width, 0), 1) for k in range(-60, 61, 6)})
    density = posterior(N0, N1, s, mu)
    mean = mp.quad(lambda x: x * density(x) / density(t), edges)
    mean /= mp.quad(lambda x: density(x) / density(t), edges)
    assert reference.integrals.theta_lms(*model).value == approx(
        float(mean), rel=1e-15, abs=0
    )


def test_risk():
    N, assumed, truth = 3, (0.05, 0.4), (0.2, 0.9)
    total = mp.quad(posterior(0, 0, *truth), [0, 1])
    error = closer = 0
    for k in range(N + 1):
        joint = posterior(N - k, k, *truth)
        map_ = float(reference.coin.theta_map(N - k, k, *assumed).value)
        middle = (map_ + k / N) / 2
        share = mp.binomial(N, k) / total
        error += share * mp.quad(lambda t, j=joint, m=map_: (t - m) ** 2 * j(t), [0, 1])
        closer += share * mp.quad(joint, [0, middle] if map_ < k / N else [middle, 1])
    risk = reference.integrals.bayes_risk(N, *assumed, *truth)
    assert risk["mse_map"].value == approx(float(error), rel=1e-14)
    assert risk["p_map_closer"].value == approx(float(closer), rel=1e-14)


def beta(t):
    return t**1.5 * (1 - t) ** 2 / mp.beta(2.5, 3)


def gamma(t):
    return 3**2.5 * t**1.5 * mp.exp(-3 * t) / mp.gamma(2.5)


BETA, GAMMA = laws.Beta(2.5, 3), laws.Gamma(2.5, 3)

# Each model: its arguments, likelihood times prior, the support, and the peer's answer.
LECTURE = {
    "beta_binomial": (
        (3, 10, 2.5, 3),
        lambda t: mp.binomial(10, 3) * t**3 * (1 - t) ** 7 * beta(t),
        [0, 1],
        models.binomial_beta(n=10, x=3, prior=BETA),
    ),
    "beta_geometric": (
        ([3, 1], 2.5, 3),
        lambda t: (1 - t) ** 2 * t * t * beta(t),
        [0, 1],
        models.geometric_beta(x_total=4, n=2, prior=BETA),
    ),
    "gamma_poisson": (
        ([4, 2], 2.5, 3),
        lambda t: t**4 / 24 * t**2 / 2 * mp.exp(-2 * t) * gamma(t),
        [0, 2, inf],
        models.poisson_gamma(x_total=6, n=2, prior=GAMMA),
    ),
    "gamma_exponential": (
        ([0.5, 2], 2.5, 3),
        lambda t: t * t * mp.exp(-2.5 * t) * gamma(t),
        [0, 2, inf],
        # Its exponential_gamma adds the time to the shape, against mpmath's integral.
        models.poisson_gamma(x_total=2, n=2.5, prior=GAMMA),
    ),
    "gaussian_gaussian": (
        ([1, -2], 4, 3, 9),
        lambda t: mp.npdf(1, t, 2) * mp.npdf(-2, t, 2) * mp.npdf(t, 3, 3),
        [-inf, 0, inf],
        models.normal_known_variance(x_total=-1, n=2, var=4, prior=laws.Normal(3, 3)),
    ),
    "uniform_uniform": (([0.25, 0.5, 0.125],), lambda t: t**-3, [0.5, 1], None),
}


@pytest.mark.parametrize("name", LECTURE)
def test_lecture(name):
    arguments, joint, support, peer = LECTURE[name]
    ours = {k: v.value for k, v in getattr(reference.lecture, name)(*arguments).items()}
    area, first, second = (
        mp.quad(lambda t, k=k: t**k * joint(t), support) for k in range(3)
    )
    assert ours["log_evidence"] == approx(float(mp.log(area)), rel=1e-14)
    assert ours["lms"] == approx(float(first / area), rel=1e-14)
    assert ours["variance"] == approx(
        float(second / area - (first / area) ** 2), rel=1e-14
    )
    if peer:
        assert mp.diff(joint, float(ours["map"])) / area == approx(0, abs=1e-13)
        assert (ours["lms"], ours["variance"]) == approx(peer.dist.stats(), rel=1e-13)


def test_dirichlet():
    counts, alpha = np.array([1, 0, 5]), np.array([2.5, 3, 0.5])
    ours = reference.lecture.dirichlet_multinomial(counts, alpha)
    prior = laws.Dirichlet(alpha)
    peer = models.multinomial_dirichlet(x=counts, prior=prior).dist
    assert ours["lms"].value == approx(peer.mean(), rel=1e-14)
    assert ours["variance"].value == approx(peer.var(), rel=1e-14)
    predictive = models.multinomial_dirichlet_predictive(distribution=prior, n=6).dist
    assert ours["log_evidence"].value == approx(predictive.logpmf(counts), rel=1e-13)
