import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import truncnorm

from thetalab_harness.submissions.chance import Law, follows, is_favoured, tosses_follow
from thetalab_harness.submissions.draws import AMPLE_ROWS

SEEDS = st.integers(0, 2**32)
LAWS = [Law(variance, centre) for variance in (0.1, 0.01) for centre in (0, 0.5)]


def draw(rng, law, rows):
    sd = law.variance**0.5
    ends = (np.array([0, 1]) - law.centre) / sd
    return truncnorm.rvs(*ends, law.centre, sd, size=rows, random_state=rng)


@given(SEEDS, st.sampled_from(LAWS), st.integers(1, 4000), st.integers(1, 500))
def test_right_draws_pass(seed, law, rows, trials):
    rng = np.random.default_rng(seed)
    theta = draw(rng, law, rows)
    assert follows(theta, law)
    assert tosses_follow(
        theta, rng.binomial(trials, theta) * 1.0, np.full(rows, trials)
    )


@given(SEEDS, st.permutations(LAWS))
def test_another_reading_is_rejected_and_never_favoured(seed, laws):
    theta = draw(np.random.default_rng(seed), laws[0], AMPLE_ROWS)
    assert not follows(theta, laws[1])
    assert not is_favoured(theta[:220], laws[1])
