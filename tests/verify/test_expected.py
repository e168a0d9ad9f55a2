from math import inf, nan

import pytest

from thetalab_harness.coin.reference.ascent import ascent_run, coin_gradient
from thetalab_harness.verify.expected import Expected


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        (Expected(1, 0.1), [1, 0.95], [1.2, nan, inf]),
        (Expected(0), [0, -0.0], [5e-324, nan]),
        (Expected(nan), [nan], [0, inf]),
        (Expected(-inf), [-inf], [inf, nan, -1e308]),
        (Expected(1, 0.1, high=1), [0.95], [1.01]),
        (Expected(1, 0.1, other=0), [1, 0], [0.5]),
        (Expected(0, inf), [7, nan, inf], []),
        (Expected(nan, inf), [nan, -inf], [7]),
    ],
)
def test_what_passes(expected, right, wrong):
    assert all(map(expected.accepts, right))
    assert not any(map(expected.accepts, wrong))


@pytest.mark.parametrize(
    ("x0", "end"), [(0.5, 0.272921), (0.05, 1.890168), (0.95, -1.163090)]
)
def test_a_contracting_run_is_pinned_down(x0, end):
    run = ascent_run(coin_gradient(14, 6, 0.1, 0), x0, 0.01, 500)
    assert run.value == pytest.approx(end, abs=1e-6)
    assert run.tolerance < 1e-13
