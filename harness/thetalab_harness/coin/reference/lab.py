"""All that the lab's script must leave behind, for given parameters."""

import math
from functools import lru_cache

import numpy as np

from ...verify.expected import EPS, FEW, Array, Expected, Fields
from .ascent import ascent_run, coin_gradient
from .coin import (
    experiments,
    log_posterior,
    log_posterior_gradient,
    map_roots,
    max_stable_step,
    theta_map,
    theta_ml,
)

DOUBLE_ROOT = 1e-7  # the most that `roots` loses on the middle root


@lru_cache(maxsize=16)
def lab(
    seed: float,
    N: float,
    s: float,
    mu: float,
    repeats: float,
    x0: float,
    gamma: float,
    n: float,
    points: tuple[float, float],
    N0: float | None = None,
    N1: float | None = None,
) -> Fields:
    """`f` and `f1` are tried at the points. Given counts replace the drawn ones."""
    theta, ones = experiments(seed, N, s, mu, 1 + int(repeats))
    blur = _blur(theta, s, mu)
    if N0 is None or N1 is None:
        N0, N1 = N - ones[0], ones[0]
    model = (N0, N1, s, mu)
    roots = map_roots(*model)
    f = log_posterior(points, *model)

    def mse(estimates: Expected, slack: float) -> Expected:
        errors, shift = abs(estimates.value - theta[1:]), blur[1:] + slack
        value = math.fsum(errors**2) / repeats
        return Expected(
            value, np.mean((2 * errors + shift) * shift) + EPS * repeats * value
        )

    return {
        "theta_true": Expected(theta[0], blur[0]),
        "N1": Expected(ones[0]),
        "N0": Expected(N - ones[0]),
        "theta_ML": theta_ml(N0, N1),
        "cubic_roots": roots,
        "theta_MAP": theta_map(*model).widened(roots.tolerance[1]),
        "mse_ML": mse(theta_ml(N - ones[1:], ones[1:]), FEW),
        "mse_MAP": mse(theta_map(N - ones[1:], ones[1:], s, mu), DOUBLE_ROOT),
        # f is known only up to a constant, so its rise is what counts.
        "f": Expected(f.value[1] - f.value[0], f.tolerance.sum()),
        "f1": log_posterior_gradient(points, *model),
        "theta_ascent": ascent_run(coin_gradient(*model), x0, gamma, n),
        "gamma_limit": max_stable_step(*model, map_slack=roots.tolerance[1]),
    }


def _blur(theta: Array, s: float, mu: float) -> Array:
    """As for `simulate`, plus what a few roundings of erf move a draw in a tail."""
    scale = math.sqrt(2 * min(s, 0.5))
    return 1e-12 + FEW * scale * np.exp(((theta - mu) / scale) ** 2)
