import numpy as np
import pytest

from thetalab_harness.submissions.scripts.distributions import (
    FALSE_ALARM,
    features,
    strongest_evidence,
)
from thetalab_harness.submissions.scripts.random_parts import (
    FIRST_RUNS,
    MORE_RUNS,
    SUSPICIOUS,
)


def evidence(theirs, right, groups=1):
    table = features([{"x": np.asarray(x)} for x in (*theirs, *right)])
    return strongest_evidence(table, np.arange(len(theirs)) % groups)


SAME = {
    "Gaussian": lambda rng, n: rng.normal(size=n),
    "a rare event": lambda rng, n: rng.random(n) < 0.01,
    "heavy tails": lambda rng, n: rng.standard_cauchy(n),
    "vectors": lambda rng, n: rng.poisson(2, (n, 5)),
}


@pytest.mark.parametrize("name", SAME)
@pytest.mark.parametrize("groups", [1, 7])
def test_the_bound_holds_where_it_can_be_counted(name, groups):
    rng, draw = np.random.default_rng(0), SAME[name]
    found = [
        evidence(draw(rng, 140) + 0.0, draw(rng, 140) + 0.0, groups) for _ in range(100)
    ]
    assert sum(each.is_beyond(0.3) for each in found) <= 30
    assert not any(each.is_beyond(1e-4) for each in found)


OTHER = {
    "a median for a mean": (lambda r, n: r.exponential(np.log(2), n), lambda r, n: r.exponential(1, n)),
    "the right mean and variance": (lambda r, n: r.uniform(-3**0.5, 3**0.5, n), lambda r, n: r.laplace(0, 0.5**0.5, n)),
    "one number repeated": (lambda r, n: r.normal(size=(n, 1)) + np.zeros(4), lambda r, n: r.normal(size=(n, 4))),
}  # fmt: skip


@pytest.mark.parametrize("name", OTHER)
@pytest.mark.parametrize("seed", range(3))
def test_another_distribution_is_rejected(name, seed):
    rng = np.random.default_rng(seed)
    theirs, right = (draw(rng, FIRST_RUNS + MORE_RUNS) for draw in OTHER[name])
    assert evidence(theirs[:FIRST_RUNS], right[:FIRST_RUNS]).is_beyond(SUSPICIOUS)
    assert evidence(theirs, right).is_beyond(FALSE_ALARM)
