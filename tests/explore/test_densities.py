import numpy as np
from pytest import approx

import thetalab
from thetalab_harness.explore.densities import coin_curves, lecture_curves


def test_a_prior_is_scaled_by_its_own_peak_even_out_of_sight():
    curves = coin_curves(3e6, 7e6, 0.01, 0)
    theta = curves.grid()
    assert theta.min() > 0.6
    assert curves.heights(theta)["prior"] == approx(np.exp(-(theta**2) / 0.02))


def test_a_prior_that_conflicts_with_the_data_is_in_the_picture():
    estimate = thetalab.gaussian_gaussian([10] * 8, 1, 0, 1)
    [curves] = lecture_curves("gaussian_gaussian", [0, 1], estimate)
    theta = curves.grid()
    peaks = {name: theta[y.argmax()] for name, y in curves.heights(theta).items()}
    assert peaks == approx(
        {"prior": 0, "likelihood": 10, "posterior": 80 / 9}, abs=0.03
    )
