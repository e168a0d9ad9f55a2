import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import truncnorm

from thetalab_harness.submissions.chance import MOST_RUNS, follows_prior, follows_theta
from thetalab_harness.submissions.draws import AMPLE_RUNS
from thetalab_harness.submissions.experiments import READINGS


def draw(rng, reading, runs):
    sd = reading.variance(0.1) ** 0.5
    ends = (np.array([0, 1]) - reading.centre) / sd
    return truncnorm.rvs(*ends, reading.centre, sd, size=runs, random_state=rng)


@given(st.integers(0, 2**32), st.sampled_from(READINGS), st.integers(1, MOST_RUNS))
def test_right_draws_pass(seed, reading, runs):
    rng = np.random.default_rng(seed)
    theta = draw(rng, reading, runs)
    N1 = rng.binomial(20, theta).astype(float)
    assert follows_prior(theta, np.full(runs, 0.1), reading)
    assert follows_theta(theta, 20 - N1, N1)


@given(st.integers(0, 2**32), st.permutations(READINGS))
def test_ample_runs_tell_the_readings_apart(seed, readings):
    theta = draw(np.random.default_rng(seed), readings[0], AMPLE_RUNS)
    assert not follows_prior(theta, np.full(AMPLE_RUNS, 0.1), readings[1])
