"""Exercise 3c: repeat the experiment, and put the exact answer into words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

import thetalab
from thetalab import Risk
from thetalab.experiment import prior_quantile
from thetalab.risk import side_of_map


class RiskSetting(NamedTuple):
    """The arguments of bayes_risk."""

    N: int
    s: float
    mu: float
    true_s: float
    true_mu: float


def repeat(setting: RiskSetting, repeats: int, seed: int) -> tuple[Risk, Risk]:
    """The averages over many experiments, and their standard errors."""
    N, s, mu, true_s, true_mu = setting
    rng = np.random.default_rng(seed)
    theta = np.array([prior_quantile(u, true_s, true_mu) for u in rng.random(repeats)])
    seen = rng.binomial(N, theta)

    N1 = np.arange(N + 1.0)
    N0 = N - N1
    ml = thetalab.theta_ml(N0, N1)[seen]
    map_ = thetalab.theta_map(N0, N1, s, mu)[seen]
    lms = thetalab.theta_lms(N0, N1, s, mu)[seen]
    nearer = side_of_map(N0, N1, s, mu)[seen] * (theta - (ml + map_) / 2)

    samples = [(estimate - theta) ** 2 for estimate in (ml, map_, lms)]
    samples += [1.0 * (nearer > 0), 1.0 * (nearer < 0)]
    errors = np.std(samples, axis=1, ddof=1) / np.sqrt(repeats)
    return Risk(*np.mean(samples, axis=1).tolist()), Risk(*errors.tolist())


def _gain(risk: Risk) -> float:
    """The share of ML's error that MAP saves; 0 within the accuracy of either."""
    gain = 1 - risk.mse_map / risk.mse_ml
    return gain if abs(gain) > 2e-9 else 0.0


def answer(risks: Sequence[Risk]) -> str:
    """Is MAP closer to the truth than ML?"""
    if len(risks) > 1:
        lower = sum(_gain(risk) > 0 for risk in risks)
        oftener = sum(risk.p_map_closer > risk.p_ml_closer for risk in risks)
        return (
            f"MAP is closer than ML on average in {lower} of these {len(risks)} "
            f"settings, and is more often the closer of the two in {oftener} of them."
        )
    [risk] = risks
    gain, ours, theirs = _gain(risk), risk.p_map_closer, risk.p_ml_closer
    if gain == 0:
        return "Neither is closer: MAP and ML have the same error, to nine digits."
    size = f"{abs(gain):.1%}" if abs(gain) >= 0.001 else "less than 0.1%"
    size = "more than 99.9%" if gain > 0.999 else size
    verdict, change = ("closer to", "lower") if gain > 0 else ("further from", "higher")
    return (
        f"On average MAP is {verdict} the truth than ML (its mean squared error is "
        f"{size} {change}), {'and' if (gain > 0) == (ours > theirs) else 'yet'} it is "
        f"the closer of the two in {ours:.1%} of experiments, "
        f"against {theirs:.1%} for ML and {max(1 - ours - theirs, 0):.1%} ties."
    )
