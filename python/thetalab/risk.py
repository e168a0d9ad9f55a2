"""How far each estimator is from the truth, over all experiments."""

from typing import NamedTuple

import numpy as np
from scipy.special import gammaln

from ._arguments import check_prior, check_single, check_whole
from ._arrays import Doubles, broadcast
from ._mode import posterior_mode
from ._quadrature import posterior_nodes
from .estimators import theta_lms
from .posterior import log_posterior


class Risk(NamedTuple):
    """Three mean squared errors, and how often MAP or ML is the closer."""

    mse_ml: float
    mse_map: float
    mse_lms: float
    p_map_closer: float
    p_ml_closer: float


def bayes_risk(
    N: int,
    s: float,
    mu: float = 0,
    true_s: float | None = None,
    true_mu: float | None = None,
) -> Risk:
    """Is MAP closer to the truth than ML? The exact answer (exercise 3c).

    The coin is drawn from the prior (true_s, true_mu) and tossed N times. The
    estimators assume the prior (s, mu), which by default is the true one. What
    the two probabilities leave over is ties.

    >>> print(f"{bayes_risk(20, 0.1).p_map_closer:.4f}")
    0.4168
    """
    true_s = s if true_s is None else true_s
    true_mu = mu if true_mu is None else true_mu
    check_single("bayes_risk", N=N, s=s, mu=mu, true_s=true_s, true_mu=true_mu)
    N = int(check_whole("bayes_risk", "N", N, 1, 1e4))
    prior = check_prior("bayes_risk", s, mu)
    true_prior = check_prior("bayes_risk", true_s, true_mu, "true_")

    # A row for each outcome of the tosses.
    N1 = np.arange(N + 1.0).reshape(-1, 1)
    N0 = N - N1
    ml = N1 / N
    map_ = posterior_mode(N0, N1, *prior)
    lms = theta_lms(N0, N1, *prior)

    # The joint law of the outcome and the true theta, as weights that sum to 1.
    N0, N1, s_rows, mu_rows = broadcast("bayes_risk", N0, N1, *true_prior)
    mode, offset, weight = posterior_nodes(N0, N1, s_rows, mu_rows)
    log_peak = log_posterior(mode, N0, N1, *true_prior)
    log_peak = log_peak - gammaln(N0 + 1) - gammaln(N1 + 1)
    peak = np.exp(log_peak - log_peak.max())
    peak = peak / np.sum(peak * weight)
    joint = peak * weight

    def mse(estimate: Doubles) -> float:
        return float(np.sum(joint * (estimate - mode - offset) ** 2))

    # The lower of two estimates is the closer when theta is below their midpoint.
    _, _, weight = posterior_nodes(N0, N1, s_rows, mu_rows, (ml + map_) / 2)
    below = np.sum(peak * weight, axis=1, keepdims=True)
    above = np.maximum(np.sum(joint, axis=1, keepdims=True) - below, 0)

    pull = side_of_map(N0, N1, *prior)
    p_map_closer = float(np.sum(below * (pull < 0) + above * (pull > 0)))
    p_ml_closer = float(np.sum(above * (pull < 0) + below * (pull > 0)))
    return Risk(
        mse(ml), mse(map_), mse(lms), min(p_map_closer, 1.0), min(p_ml_closer, 1.0)
    )


@np.errstate(all="ignore")
def side_of_map(
    N0: Doubles, N1: Doubles, s: Doubles | float, mu: Doubles | float
) -> Doubles:
    """-1 where MAP is below ML, 1 where it is above, and 0 for a tie."""
    # The prior pulls MAP from ML towards mu, unless it is flat or too weak to move
    # it off an end point. Their rounded difference could not tell.
    stuck = ((N1 == 0) & (mu <= s * N0)) | ((N0 == 0) & (1 - mu <= s * N1))
    return np.sign(mu - N1 / (N0 + N1)) * (~stuck & (s < np.inf))
