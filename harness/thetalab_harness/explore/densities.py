"""Prior, likelihood and posterior as curves, for each model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

import thetalab
from thetalab import Estimate

from ..verify.expected import Array

LogDensity = Callable[[Array], Array]
UNIT, POSITIVE, REAL = (0.0, 1.0), (0.0, np.inf), (-np.inf, np.inf)
MOST_CLASSES = 6  # panels in one figure


@dataclass(frozen=True)
class Curves:
    """One parameter's prior and posterior, each as a log density up to a constant."""

    label: str
    log_prior: LogDensity
    log_posterior: LogDensity
    support: tuple[float, float]
    estimates: dict[str, float]
    spread: float  # about the posterior's standard deviation
    prior_mode: float  # NaN if there is none

    @np.errstate(all="ignore")
    def heights(self, theta: Array) -> dict[str, Array]:
        """The three curves, each scaled to a height of 1."""
        # A peak may lie outside the picture, or between two of its points.
        at = np.r_[theta, self.prior_mode, self.estimates["ML"]]
        prior, posterior = self.log_prior(at), self.log_posterior(at)
        logs = {"prior": prior, "likelihood": posterior - prior, "posterior": posterior}
        return {
            name: np.exp(y[: len(theta)] - y[np.isfinite(y)].max(initial=-1e300))
            for name, y in logs.items()
        }

    def grid(self, points: int = 600) -> Array:
        """Wide enough for the estimates, and fine enough for a narrow posterior."""
        centre = self.estimates["LMS"]
        reach = 5 * max(self.spread, 1e-15 * abs(centre))
        marks = [x for x in self.estimates.values() if np.isfinite(x)]
        wide = np.clip([min(marks) - reach, max(marks) + reach], *self.support)

        # Take in the prior too, unless that would shrink the posterior to a line.
        if abs(self.prior_mode - centre) < 40 * reach:
            ends = [*wide, self.prior_mode - reach, self.prior_mode + reach]
            wide = np.clip([min(ends), max(ends)], *self.support)
        if self.support == UNIT and wide[1] - wide[0] > 0.2:
            wide = np.array(UNIT)
        near = np.clip([centre - reach, centre + reach], *self.support)

        # Short of the ends, where a density may be infinite.
        shares = (np.arange(points) + 0.5) / points
        return np.union1d(*(low + (high - low) * shares for low, high in (wide, near)))


def coin_curves(N0: float, N1: float, s: float, mu: float) -> Curves:
    lms = float(thetalab.theta_lms(N0, N1, s, mu))
    estimates = {
        "ML": float(thetalab.theta_ml(N0, N1)),
        "MAP": float(thetalab.theta_map(N0, N1, s, mu)),
        "LMS": lms,
    }
    return Curves(
        "θ, the chance of a one",
        lambda theta: thetalab.log_posterior(theta, 0, 0, s, mu),
        lambda theta: thetalab.log_posterior(theta, N0, N1, s, mu),
        UNIT,
        estimates,
        ((N1 + 1) / lms**2 + (N0 + 1) / (1 - lms) ** 2 + 1 / s) ** -0.5,
        mu if s < np.inf else np.nan,
    )


def _beta(a: float, b: float) -> LogDensity:
    return lambda theta: (a - 1) * np.log(theta) + (b - 1) * np.log1p(-theta)


def _gamma(shape: float, rate: float) -> LogDensity:
    return lambda theta: (shape - 1) * np.log(theta) - rate * theta


def _gaussian(mean: float, variance: float) -> LogDensity:
    return lambda theta: -((theta - mean) ** 2) / (2 * variance)


def _power(largest: float = 0, n: float = 0) -> LogDensity:
    return lambda theta: np.where(theta >= largest, -n * np.log(theta), -np.inf)


FAMILIES: dict[str, tuple[Callable[..., LogDensity], tuple[float, float], str]] = {
    "beta_binomial": (_beta, UNIT, "θ, the chance of success"),
    "beta_geometric": (_beta, UNIT, "θ, the chance of success"),
    "gamma_poisson": (_gamma, POSITIVE, "θ, the mean count"),
    "gamma_exponential": (_gamma, POSITIVE, "θ, the rate of events"),
    "gaussian_gaussian": (_gaussian, REAL, "θ, the mean"),
    "uniform_uniform": (_power, UNIT, "θ, the upper end"),
}


def _against_the_rest(alpha: Sequence[float], k: int) -> list[float]:
    return [alpha[k], sum(alpha[:k]) + sum(alpha[k + 1 :])]


def _prior_mode(model: str, prior: Sequence[float]) -> float:
    """The MAP with no data."""
    nothing: list[Any] = [0, 0] if model == "beta_binomial" else [[]]
    if model == "gaussian_gaussian":
        nothing.append(1)  # any noise
    return float(getattr(thetalab, model)(*nothing, *prior).map)


def lecture_curves(
    model: str, prior: Sequence[float], estimate: Estimate[Any]
) -> list[Curves]:
    """`prior` holds the parameters in the order of the estimate's `posterior`."""
    marks = {"ML": estimate.ml, "MAP": estimate.map, "LMS": estimate.lms}
    if model in FAMILIES:
        family, support, label = FAMILIES[model]
        densities = family(*prior), family(*estimate.posterior)
        spread, mode = estimate.variance**0.5, _prior_mode(model, prior)
        return [Curves(label, *densities, support, marks, spread, mode)]

    # One class of a Dirichlet against all the others has a Beta law.
    return [
        Curves(
            f"class {k + 1} of {len(prior)} (marginal)",
            _beta(*_against_the_rest(prior, k)),
            _beta(*_against_the_rest(estimate.posterior.tolist(), k)),
            UNIT,
            {name: values[k] for name, values in marks.items()},
            estimate.variance[k] ** 0.5,
            _prior_mode("beta_binomial", _against_the_rest(prior, k)),
        )
        for k in range(min(len(prior), MOST_CLASSES))
    ]
