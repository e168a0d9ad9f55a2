"""Means over the posterior: its density, integrated at high precision."""

import math
from functools import cache
from itertools import pairwise

import numpy as np
from flint import arb
from numpy.typing import ArrayLike

from ...verify.expected import Expected, Fields, elementwise
from .coin import curvature, exact_f, exact_slope, theta_map

# f is concave, so the mass beyond a fall of 45 is below exp(-45) of the whole.
NEGLIGIBLE_FALL = 45


@cache
def _gauss_legendre() -> list[tuple[arb, arb]]:
    """32 nodes on [0, 1] with their weights: 20 digits on one flank of a peak."""
    pairs = (arb.legendre_p_root(32, k, weight=True) for k in range(32))
    return [((node + 1) / 2, weight / 2) for node, weight in pairs]


def _masses(
    mode: float, N0: float, N1: float, s: float, mu: float, cut: float | None = None
) -> list[tuple[arb, arb]]:
    """Likelihood times prior as points with masses. No panel straddles the cut."""
    model = (N0, N1, s, mu)
    mode = 0.5 if math.isnan(mode) else mode
    floor = exact_f(mode, *model) - NEGLIGIBLE_FALL
    bend = float(curvature(*map(np.array, (mode, N0, N1, s))))
    width = 1 / (abs(float(exact_slope(mode, *model))) + math.sqrt(bend) + 1)

    edges = {mode}
    for direction in (-1, 1):
        reach = 5 * width
        while 0 < (edge := mode + direction * reach) < 1:
            if exact_f(edge, *model) < floor:
                break
            reach *= 1.25
        edges.add(min(max(edge, 0), 1))
    if cut is not None and min(edges) < cut < max(edges):
        edges.add(cut)

    masses = []

    for left, right in pairwise(sorted(edges)):
        length = arb(right) - left
        for node, weight in _gauss_legendre():
            theta = left + length * node
            masses.append((theta, length * weight * exact_f(theta, *model).exp()))
    return masses


def _mean(mode: float, N0: float, N1: float, s: float, mu: float) -> arb | float:
    masses = _masses(mode, N0, N1, s, mu)
    return sum(theta * mass for theta, mass in masses) / sum(m for _, m in masses)


def theta_lms(N0: ArrayLike, N1: ArrayLike, s: ArrayLike, mu: ArrayLike) -> Expected:
    mean = elementwise(_mean, theta_map(N0, N1, s, mu).value, N0, N1, s, mu)
    return Expected(mean, 1e-12 * mean)


def bayes_risk(N: float, s: float, mu: float, true_s: float, true_mu: float) -> Fields:
    ones = np.arange(N + 1)
    maps = theta_map(N - ones, ones, s, mu).value.tolist()
    modes = theta_map(N - ones, ones, true_s, true_mu).value.tolist()
    orders = [arb.bin_uiui(int(N), k) for k in range(int(N) + 1)]

    # An outcome that is exp(-80) times less likely than another changes no digit.
    peaks = [
        float(order.log() + exact_f(mode, N - k, k, true_s, true_mu))
        for k, (order, mode) in enumerate(zip(orders, modes, strict=True))
    ]
    likely = np.flatnonzero(np.array(peaks) > max(peaks) - 80).tolist()

    names = ("mse_ml", "mse_map", "mse_lms", "p_map_closer", "p_ml_closer")
    sums = dict.fromkeys(names, arb(0))
    total = arb(0)
    for k in likely:
        ml, map_ = k / N, maps[k]
        estimates = (arb(k) / N, arb(map_), _mean(map_, N - k, k, s, mu))
        middle = (ml + map_) / 2
        masses = _masses(modes[k], N - k, k, true_s, true_mu, middle)

        chance = orders[k] * sum(mass for _, mass in masses)
        first = orders[k] * sum(mass * theta for theta, mass in masses)
        second = orders[k] * sum(mass * theta * theta for theta, mass in masses)
        total += chance
        for name, estimate in zip(names, estimates, strict=False):
            sums[name] += second - 2 * estimate * first + estimate**2 * chance

        if side := _side_of_map(N, k, s, mu):
            below = orders[k] * sum(mass for theta, mass in masses if theta < middle)
            on_its_side = below if side < 0 else chance - below
            sums["p_map_closer"] += on_its_side
            sums["p_ml_closer"] += chance - on_its_side

    risk = {name: float(value / total) for name, value in sums.items()}
    return {
        name: Expected(value, 1e-9 * (value if "mse" in name else 1))
        for name, value in risk.items()
    }


def _side_of_map(N: float, k: int, s: float, mu: float) -> int:
    """-1 where MAP is below ML, 1 where it is above, and 0 for a tie."""
    if s == math.inf or k / N == mu:
        return 0
    if k == 0:
        return int(exact_slope(0, N, 0, s, mu) > 0)
    if k == N:
        return -int(exact_slope(1, 0, N, s, mu) < 0)
    return 1 if mu > k / N else -1
