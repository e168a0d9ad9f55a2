"""Exact answers, from the definitions, with the error that each one may carry.

Nothing here imports the twin, so it cannot share a twin's mistake.
"""

from flint import ctx

from .ascent import ascent_end, ascent_run, ascent_step, coin_gradient
from .coin import (
    log_posterior,
    log_posterior_gradient,
    map_roots,
    max_stable_step,
    simulate,
    theta_map,
    theta_ml,
)
from .expected import Array, Expected, Fields
from .integrals import bayes_risk, theta_lms
from .lab import lab
from .lecture import (
    beta_binomial,
    beta_geometric,
    dirichlet_multinomial,
    gamma_exponential,
    gamma_poisson,
    gaussian_gaussian,
    uniform_uniform,
)

# 57 digits: the worst cancellation, a variance of data near 1, takes 32 of them.
ctx.prec = 192

__all__ = [
    "Array",
    "Expected",
    "Fields",
    "ascent_end",
    "ascent_run",
    "ascent_step",
    "bayes_risk",
    "beta_binomial",
    "beta_geometric",
    "coin_gradient",
    "dirichlet_multinomial",
    "gamma_exponential",
    "gamma_poisson",
    "gaussian_gaussian",
    "lab",
    "log_posterior",
    "log_posterior_gradient",
    "map_roots",
    "max_stable_step",
    "simulate",
    "theta_lms",
    "theta_map",
    "theta_ml",
    "uniform_uniform",
]
