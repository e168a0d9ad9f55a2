"""No function reads a NumPy array through its mask."""

import inspect

import numpy as np
import pytest

import thetalab

pytestmark = pytest.mark.filterwarnings("error")

FUNCTIONS = [
    function
    for name in thetalab.__all__
    if inspect.isfunction(function := getattr(thetalab, name))
]

# A good value for each argument, by its name.
GOOD = {
    "N0": 14, "N1": 6, "s": 0.1, "mu": 0.2, "true_s": 0.3, "true_mu": 0.4,
    "N": 20, "seed": 42, "theta": 0.5,
    "f": None, "f1": np.negative, "x0": 0.5, "gamma": 0.01, "n": 10,
    "k": 3, "a": 2, "b": 5, "x": [1, 1], "counts": [1, 2], "alpha": [3, 4],
    "shape": 2, "rate": 3, "noise_variance": 80, "prior_mean": 110, "prior_variance": 120,
}  # fmt: skip

every_argument = pytest.mark.parametrize(
    ("function", "name"),
    [
        (function, name)
        for function in FUNCTIONS
        for name in inspect.signature(function).parameters
        if name not in ("f", "f1")
    ],
)


def called(function, **changes):
    good = {name: GOOD[name] for name in inspect.signature(function).parameters}
    return function(**good | changes)


@every_argument
def test_a_masked_element_is_refused_by_name(function, name):
    good = np.ravel(GOOD[name])[0]
    partly = np.ma.array([good, good], mask=[False, True])
    for masked in (
        np.ma.array(GOOD[name], mask=True),
        partly,
        [partly],
        np.ma.masked,
        [good, np.ma.masked],
        ([good, np.ma.masked],),
    ):
        message = rf"^{function.__name__}: {name} must have no masked .*compressed"
        with pytest.raises(ValueError, match=message):
            called(function, **{name: masked})


@every_argument
@pytest.mark.parametrize("mask", [np.ma.nomask, False])
def test_with_nothing_masked_it_is_a_plain_array(function, name, mask):
    result = called(function, **{name: np.ma.array(GOOD[name], mask=mask)})
    np.testing.assert_equal(result, called(function))
    assert repr(result) == repr(called(function))


def test_the_advice_leaves_the_masked_data_out():
    x = np.ma.masked_equal([98, 102, -999], -999)
    estimate = thetalab.gaussian_gaussian(x.compressed(), 80, 110, 120)
    assert estimate.map == pytest.approx(102.5)
