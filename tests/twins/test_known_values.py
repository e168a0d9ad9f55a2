"""Fixed points that owe nothing to this project's code, in both languages."""

from math import inf, log, nan

import pytest
from pytest import approx

from support import call, outcome_of
from thetalab_harness.coin import reference

COIN = [
    ((14, 6, 0.1, 0), 0.2729213817184037, 0.29060069418375084),
    ((13, 7, 0.01, 0.5), 0.43265458047052907, 0.43323141457780934),
    ((0, 5, 0.1, 0), 0.7071067811865476, 0.6888579594454441),
    ((0, 20, 0.05, 0), 1, 0.8819064094967637),
    ((20, 0, 0.1, 0), 0, 0.04398695560878313),
    ((20, 0, 0.01, 0.5), 0.2376524617020201, 0.23608421497957924),
    ((7e11, 3e11, 1e-12, 0), 0.2523798838228916, 0.25237988382324206),
]


@pytest.mark.parametrize(("model", "mode", "mean"), COIN)
def test_coin(twin, model, mode, mean):
    assert call(twin, "theta_map", *model) == approx(mode, rel=1e-15, abs=0)
    assert call(twin, "map_roots", *model)[1] == approx(mode, abs=1e-7)
    assert call(twin, "theta_lms", *model) == approx(mean, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("seed", "theta", "N0", "N1"),
    [(42, 0.2885166155764048, 10, 10), (0, 0.4476440841055934, 13, 7)],
)
def test_a_seed_never_changes_its_experiment(twin, seed, theta, N0, N1):
    expected = {"theta_true": approx(theta, abs=1e-12), "N0": N0, "N1": N1}
    assert call(twin, "simulate", seed, 20, 0.1, 0) == expected


def test_risk(twin):
    errors = [0.007635442159788594, 0.007008888232758386, 0.00625816383978238]
    chances = [0.4167742262307227, 0.46377246756304585]
    matched = call(twin, "bayes_risk", 20, 0.1, 0)
    assert list(matched.values()) == approx(errors + chances, rel=1e-9)

    errors = [0.012000007433601835, 0.012427372402267694, 0.010711401701583858]
    mismatched = call(twin, "bayes_risk", 20, 0.1, 0, 0.01, 0.5)
    assert list(mismatched.values())[:3] == approx(errors, rel=1e-9)


def test_largest_stable_step(twin):
    limit = call(twin, "max_stable_step", 14, 6, 0.1)
    assert limit == approx(0.017088927287478604, rel=1e-14)


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        (
            "beta_binomial",
            (437, 980, 1, 1),
            {"posterior": [438, 544], "lms": 438 / 982},
        ),
        ("beta_binomial", (0, 10, 0.5, 0.5), {"map": 0, "lms": 1 / 22}),
        ("beta_binomial", (0, 0, 1, 1), {"ml": nan, "map": nan, "log_evidence": 0}),
        ("beta_geometric", ([3], 2, 1), {"map": 0.5}),
        (
            "gamma_poisson",
            ([6, 2, 2, 1], 10, 2),
            {"posterior": [21, 6], "lms": 3.5, "map": 10 / 3},
        ),
        ("gamma_poisson", ([0, 0, 0], 0.5, 1), {"map": 0, "lms": 0.125}),
        ("gamma_exponential", ([0, 0], 1, 1), {"ml": inf, "map": 2}),
        ("gaussian_gaussian", ([98], 80, 110, 120), {"lms": 102.8, "variance": 48}),
        (
            "uniform_uniform",
            ([0.5],),
            {"ml": 0.5, "map": 0.5, "lms": 0.7213475204444817},
        ),
        ("uniform_uniform", ([0.5],), {"log_evidence": log(log(2))}),
        ("uniform_uniform", ([1 - 1e-12],), {"lms": 0.9999999999995}),
    ],
)
def test_lecture(twin, name, arguments, expected):
    estimate = call(twin, name, *arguments)
    for field, value in expected.items():
        assert estimate[field] == approx(value, rel=1e-14, abs=0, nan_ok=True)


def test_an_error_names_the_value_and_counts_as_the_language_does(twin):
    problem = outcome_of(twin, "beta_geometric", [3, 0], 1, 1).problem
    position = 2 if twin.source.language == "octave" else 1
    assert problem.message.removeprefix("ValueError: ") == (
        "beta_geometric: x must be a whole number from 1 to 1000000000, "
        f"not 0 (at position {position})"
    )


@pytest.mark.parametrize("n", [1, 3, 4, 10**5])
@pytest.mark.parametrize("gap", [0.5, 1e-3, 2e-5, 1e-8, 1e-12])
def test_a_narrow_uniform_posterior_keeps_its_variance(twin, n, gap):
    exact = reference.lecture.uniform_uniform([1 - gap] * n)["variance"].value
    variance = call(twin, "uniform_uniform", [1 - gap] * n)["variance"]
    assert variance == approx(exact, rel=1e-5, abs=0)
