"""ML, MAP and LMS estimation of a coin's bias: the Python twin of the Octave lab."""

from .ascent import ascent_iterates, max_stable_step
from .estimators import map_roots, theta_lms, theta_map, theta_ml
from .experiment import Experiment, simulate
from .lecture import (
    Estimate,
    beta_binomial,
    beta_geometric,
    dirichlet_multinomial,
    gamma_exponential,
    gamma_poisson,
    gaussian_gaussian,
    uniform_uniform,
)
from .mygradientascent import mygradientascent
from .posterior import log_posterior, log_posterior_gradient
from .risk import Risk, bayes_risk

__all__ = [
    "Estimate",
    "Experiment",
    "Risk",
    "ascent_iterates",
    "bayes_risk",
    "beta_binomial",
    "beta_geometric",
    "dirichlet_multinomial",
    "gamma_exponential",
    "gamma_poisson",
    "gaussian_gaussian",
    "log_posterior",
    "log_posterior_gradient",
    "map_roots",
    "max_stable_step",
    "mygradientascent",
    "simulate",
    "theta_lms",
    "theta_map",
    "theta_ml",
    "uniform_uniform",
]
