"""log_evidence over the whole domain, against the textbook's formulas in mpmath."""

import sys
from math import exp, pi, sqrt

import mpmath as mp
import numpy as np
import pytest
from pytest import approx

from support import call
from thetalab_harness.coin import reference
from thetalab_harness.coin.table import CHECKS
from thetalab_harness.verify.check import Case

SMALLEST, LARGEST = 5e-324, sys.float_info.max
BITS = 1200  # terms of 1e311 cancel, and leave 50 digits


def log_beta(alpha):
    return sum(map(mp.loggamma, alpha)) - mp.loggamma(sum(alpha))


def dirichlet_multinomial(counts, alpha):
    orders = mp.loggamma(sum(counts) + 1) - sum(mp.loggamma(c + 1) for c in counts)
    return orders + log_beta(alpha + counts) - log_beta(alpha)


def beta_binomial(k, n, a, b):
    return dirichlet_multinomial(np.array([k, n - k]), np.array([a, b]))


def beta_geometric(x, a, b):
    return log_beta([a + len(x), b + sum(x) - len(x)]) - log_beta([a, b])


def log_gamma_area(shape, rate):
    return mp.loggamma(shape) - shape * mp.log(rate)


def gamma_poisson(x, shape, rate):
    area = log_gamma_area(shape + sum(x), rate + len(x))
    return area - log_gamma_area(shape, rate) - sum(mp.loggamma(c + 1) for c in x)


def gamma_exponential(x, shape, rate):
    return log_gamma_area(shape + len(x), rate + sum(x)) - log_gamma_area(shape, rate)


def gaussian_gaussian(x, noise, m, v):
    n, mean = len(x), sum(x) / len(x)
    misfit = sum((x - mean) ** 2) / noise + (mean - m) ** 2 / (v + noise / n)
    return -(misfit + n * mp.log(2 * mp.pi * noise) + mp.log(1 + n * v / noise)) / 2


def uniform_uniform(x):
    n, m = len(x), max(x)
    return mp.log((m ** (1 - n) - 1) / (n - 1) if n > 1 else -mp.log(m))


def exact(model, arguments):
    with mp.workprec(BITS):
        to_mpf = np.frompyfunc(mp.mpf, 1, 1)
        return float(model(*(to_mpf(np.array(a, float)) for a in arguments)))


def size(rng):
    """A positive double: an end of the range, or one of any magnitude."""
    wide, large, plain = 10 ** rng.uniform([-323, 0, -2], [308, 20, 3])
    return rng.choice([SMALLEST, 1e308, wide, wide, large, large, plain, plain])


def tally(rng, length):
    """Counts that are small or nearly 1e9 in all, alike or not."""
    total = rng.choice([3, 300, 10 ** rng.uniform(0, 9), 1e9, 1e9]) - length
    chances = rng.dirichlet(np.full(length, rng.choice([0.01, 1, 1e12])))
    return rng.multinomial(max(int(total), 0), chances).astype(float)


@np.errstate(all="ignore")
def prior(rng, fitting):
    """Half of the priors fit the data, which is when the most cancels."""
    fitting = np.array(fitting, float) + SMALLEST
    if rng.random() < 0.5:
        return np.clip(fitting / fitting.max() * size(rng), SMALLEST, LARGEST)
    return np.array([size(rng) for _ in fitting])


def binomial(rng, _):
    counts = tally(rng, 2)
    return counts[0], counts.sum(), *prior(rng, counts)


def geometric(rng, n):
    failures = tally(rng, n)
    return failures + 1, *prior(rng, [n, failures.sum()])


def multinomial(rng, n):
    counts = tally(rng, n + 1)
    return counts, prior(rng, counts)


def poisson(rng, n):
    x = tally(rng, n)
    return x, *prior(rng, [x.sum(), n])


def exponential(rng, n):
    x = size(rng) * rng.random(n)
    return x, *prior(rng, [1, x.max()])


def gaussian(rng, n):
    noise, v, centre = size(rng), size(rng), rng.choice([-1, 0, 1]) * size(rng)
    x = rng.normal(centre, sqrt(rng.choice([noise, noise, size(rng)])), n)
    return x, noise, rng.choice([0, centre, rng.normal(centre, sqrt(v))]), v


def uniform(rng, n):
    top = rng.choice([1 - 10 ** rng.uniform(-16, 0), min(size(rng), 0.5)])
    return (np.full(n, top),)


DRAWS = {
    beta_binomial: binomial,
    beta_geometric: geometric,
    dirichlet_multinomial: multinomial,
    gamma_poisson: poisson,
    gamma_exponential: exponential,
    gaussian_gaussian: gaussian,
    uniform_uniform: uniform,
}


@np.errstate(over="ignore")
def overflows(model, arguments, value):
    """Whether the answer, or a sum of parameters that it needs, is beyond doubles."""
    if model is gamma_exponential:
        total = arguments[0].sum() + arguments[2]
    elif model is dirichlet_multinomial:
        total = arguments[1].sum()
    else:
        total = (
            np.sum(arguments[-2:]) if model in (beta_binomial, beta_geometric) else 0
        )
    return total > LARGEST or abs(value) > LARGEST / 2


@pytest.fixture(scope="module", params=DRAWS)
def problems(request):
    model, rng = request.param, np.random.default_rng(1)
    drawn = [DRAWS[model](rng, rng.integers(1, 5)) for _ in range(60)]
    return model, [(arguments, exact(model, arguments)) for arguments in drawn]


def test_the_evidence_is_right_or_overflows(twin, problems):
    model, solved = problems
    check = CHECKS[model.__name__]
    outcomes = twin.run(
        [
            check.call(Case(check.named(arguments)), twin.source.language)
            for arguments, _ in solved
        ]
    )
    for (arguments, value), outcome in zip(solved, outcomes, strict=True):
        if outcome.problem:
            assert "overflow double precision" in outcome.problem.message
            assert overflows(model, arguments, value), arguments
        else:
            got = outcome.outputs[0]["log_evidence"].item()
            assert got == approx(value, rel=1e-5, abs=1e-5), arguments


def test_the_reference_is_exact_and_strict(problems):
    model, solved = problems
    for arguments, value in solved:
        expected = getattr(reference.lecture, model.__name__)(*arguments)[
            "log_evidence"
        ]
        assert expected.value == approx(value, rel=1e-15, abs=1e-20), arguments
        assert expected.tolerance <= 1e-5 * max(1, abs(expected.value)), arguments


@pytest.mark.parametrize("a", [1e12, 1e17, 1e307])
def test_a_certain_prior_gives_the_binomial_law(twin, a):
    log_evidence = call(twin, "beta_binomial", 3, 10, a, a)["log_evidence"]
    assert exp(log_evidence) == approx(120 / 1024, rel=1e-10)


def test_a_long_sum_keeps_its_digits(twin):
    # Each observation has a density of 1 under a prior that is certain.
    n, noise = 2 * 10**6, 1 / (2 * pi * exp(0.7))
    waits = np.full(n, exp(-1))
    x = sqrt(0.7 * noise) * np.resize([1, -1], n)
    for name, *arguments in (
        ("gamma_exponential", waits, exp(1) * 1e30, 1e30),
        ("gaussian_gaussian", x, noise, 0, 1e-30),
    ):
        assert call(twin, name, *arguments)["log_evidence"] == approx(0, abs=1e-7)
