"""The three figures with controls. templates/scripts/ draws them in the browser."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

import numpy as np

from ..coin.setting import Setting
from ..explore.densities import coin_curves
from ..explore.figures import ascent_figure, estimate_figure, risk_figure
from ..explore.outcomes import Ascent, Outcome, Posterior
from ..explore.repetition import RiskSetting
from .document import embedded


def _round_numbers(low: int, high: int, per_decade: int) -> list[float]:
    """From 10^low to 10^high, with two digits each."""
    powers = np.linspace(low, high, (high - low) * per_decade + 1)
    return [float(f"{10**power:.2g}") for power in powers]


HUNDREDTHS = [k / 100 for k in range(101)]
VARIANCES = _round_numbers(-3, 1, 10)
GAMMAS = _round_numbers(-5, 0, 20)
MANY = [*range(41), *range(45, 101, 5), 150, 200, 300, 500, 1000]


@dataclass(frozen=True)
class Control:
    """A slider with stops, and a field for any number from `low` to `high`."""

    name: str
    meaning: str
    start: float
    stops: Sequence[float]
    low: float
    high: float
    whole: bool = False

    @property
    def listed(self) -> str:
        return " ".join(f"{stop:g}".replace("inf", "Infinity") for stop in self.stops)


@dataclass(frozen=True)
class Explorer:
    title: str
    caption: str
    charts: dict[str, str]  # what each shows, for those who cannot see it
    legend: dict[str, str]  # a label for each style of line
    controls: Sequence[Control]
    readouts: dict[str, str]
    still: str  # a picture, for a browser that runs no script
    outcomes: Sequence[Outcome] = ()


def explorers(setting: Setting) -> dict[str, Explorer]:
    N, s, mu = setting
    ones = max(round(0.3 * N), 1)
    model = Posterior(N - ones, ones, s, mu)
    gamma = float(f"{(model.step_limit or 1 / N) / 5:.1g}")
    counts = [
        Control("N0", "zeros", model.N0, MANY, 0, 1e6, whole=True),
        Control("N1", "ones", model.N1, MANY, 0, 1e6, whole=True),
    ]
    variance = Control("s", "variance", s, [*VARIANCES, inf], 1e-6, 1e6)
    centre = Control("mu", "centre", mu, HUNDREDTHS, 0, 1)
    posterior = Explorer(
        "The prior meets the data",
        "Set your own counts. A narrow prior drags MAP and LMS towards its centre. "
        "More trials, or a wider prior, give the data the last word. s = Inf is "
        "the uniform prior.",
        {"curves": "The prior, the likelihood and the posterior against theta"},
        {name: name for name in ("posterior", "prior", "likelihood")}
        | {name.lower(): name for name in ("MAP", "ML", "LMS")},
        [*counts, variance, centre],
        {"theta_ml": "ML", "theta_map": "MAP", "theta_lms": "LMS"},
        embedded(estimate_figure(model.title, [coin_curves(*model)])),
    )
    risk = Explorer(
        "Is MAP closer to the truth than ML?",
        "The share of ML's mean squared error that MAP and LMS save, for each s. A "
        "right prior helps most when it is narrow and the trials are few; a narrow, "
        "wrong one does harm.",
        {"gains": "The share of ML's error that MAP and LMS save, against s"},
        {"ml": "ML", "map": "MAP", "lms": "LMS", "chosen": "your s"},
        [Control("N", "trials", N, MANY[1:], 1, 1000, whole=True), variance, centre],
        {
            "mse_ml": "MSE of ML",
            "mse_map": "MSE of MAP",
            "mse_lms": "MSE of LMS",
            "gain": "MAP saves",
            "p_map_closer": "MAP is closer in",
            "p_ml_closer": "ML is closer in",
        },
        embedded(risk_figure(lambda N, s: RiskSetting(N, s, mu, s, mu), N, s)),
    )
    ascent = Explorer(
        "Where the ascent ends",
        "One run, step by step: the band is [0, 1], and the dotted lines are the "
        "cubic's roots. Then the outcome of every run, with yours in the ring: above "
        "the dashed line, no step size is stable. Press an outcome for an example of "
        f"it, or the map for that run. The prior's centre is {mu:g}.",
        {
            "run": "The iterates against the number of the step",
            "plane": "The outcome for each start and step size",
        },
        {},
        [
            Control("x0", "start", 0.5, HUNDREDTHS, 0, 1),
            Control("gamma", "step size", gamma, GAMMAS, 0, 1000),
            Control("n", "steps", 200, MANY, 0, 5000, whole=True),
            *counts,
            variance,
        ],
        {},
        embedded(ascent_figure(Ascent.run(model, 0.5, gamma, 200))),
        list(Outcome),
    )
    return {"posterior": posterior, "risk": risk, "ascent": ascent}
