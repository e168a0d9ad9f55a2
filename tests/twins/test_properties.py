"""Laws that hold for every input."""

from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import thetalab
from thetalab_harness.coin import reference

counts = st.integers(0, 30) | st.integers(0, 5 * 10**11)
variances = st.floats(1e-12, 1e12) | st.floats(0.001, 1)
centres = st.floats(0, 1, allow_subnormal=False).filter(
    lambda mu: mu == 0 or mu > 1e-200
)
priors = st.floats(0.01, 100) | st.just(1.0)


@given(counts, counts, variances, centres)
def test_map_and_lms_are_as_accurate_as_stated(N0, N1, s, mu):
    assert reference.coin.theta_map(N0, N1, s, mu).accepts(
        thetalab.theta_map(N0, N1, s, mu)
    )
    assert reference.integrals.theta_lms(N0, N1, s, mu).accepts(
        thetalab.theta_lms(N0, N1, s, mu)
    )


@given(counts, counts.filter(bool), variances, centres)
def test_map_lies_between_ml_and_the_centre(N0, N1, s, mu):
    low, high = sorted([thetalab.theta_ml(N0, N1), mu])
    assert low - 1e-15 <= thetalab.theta_map(N0, N1, s, mu) <= high + 1e-15


@given(counts, counts, variances, st.integers(0, 64))
def test_swapping_the_faces_mirrors_the_estimates(N0, N1, s, sixty_fourths):
    mu = sixty_fourths / 64
    for estimate in (thetalab.theta_map, thetalab.theta_lms):
        assert estimate(N0, N1, s, mu) + estimate(N1, N0, s, 1 - mu) == approx(
            1, abs=2e-12
        )


@given(counts, counts.filter(bool))
def test_a_uniform_prior_gives_ml_and_laplaces_rule(N0, N1):
    assert thetalab.theta_map(N0, N1, inf) == thetalab.theta_ml(N0, N1)
    assert thetalab.theta_lms(N0, N1, inf) == approx(
        (N1 + 1) / (N0 + N1 + 2), rel=1e-12, abs=0
    )


@given(st.integers(1, 40), variances, centres)
def test_lms_has_the_least_risk_under_the_true_prior(N, s, mu):
    risk = thetalab.bayes_risk(N, s, mu)
    assert risk.mse_lms <= min(risk.mse_ml, risk.mse_map) * (1 + 1e-9)
    assert 0 <= risk.p_map_closer + risk.p_ml_closer <= 1 + 1e-9


@given(st.integers(0, 30), priors, priors)
def test_the_evidence_adds_up_to_one_over_all_outcomes(n, a, b):
    evidence = [thetalab.beta_binomial(k, n, a, b).log_evidence for k in range(n + 1)]
    assert np.exp(evidence).sum() == approx(1, rel=1e-10)


@given(st.lists(st.integers(0, 50)), st.lists(st.integers(0, 50)), priors, priors)
def test_data_may_come_in_two_parts(first, second, shape, rate):
    before = thetalab.gamma_poisson(first, shape, rate)
    after = thetalab.gamma_poisson(second, *before.posterior)
    at_once = thetalab.gamma_poisson(first + second, shape, rate)
    assert after.posterior == approx(at_once.posterior)
    assert before.log_evidence + after.log_evidence == approx(
        at_once.log_evidence, abs=1e-9
    )


def test_blocks_change_no_bit():
    N1 = np.arange(20_000).reshape(100, 200)
    for estimate in (thetalab.theta_map, thetalab.theta_lms):
        whole = estimate(7, N1, 0.1)
        assert whole.shape == N1.shape
        assert whole[-1].tolist() == estimate(7, N1[-1], 0.1).tolist()


def test_the_risk_outlives_an_instructors_own_estimators(copy):
    for side in ("octave", "python"):
        copy.edit(side, "theta_ml", "check_counts(", "scalars_only(")
        copy.edit(side, "theta_map", "check_model(", "scalars_only(")
    assert copy.verify("bayes_risk", cases=1).passed


def test_an_ascent_from_a_pole_gives_what_octave_gives():
    assert thetalab.mygradientascent(None, lambda x: 1 / x, 0.0, 0.1, 1) == inf


@pytest.mark.parametrize("huge", [10**20, [True, 10**20], 10**400])
def test_an_integer_beyond_64_bits_is_refused_by_name(huge):
    with pytest.raises(ValueError, match="N0 must be a whole number"):
        thetalab.theta_ml(huge, 1)
