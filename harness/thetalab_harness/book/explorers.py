"""The three figures with sliders. The twin works out every frame in advance."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from math import inf, isnan
from typing import Any

import numpy as np

import thetalab

from ..coin.setting import Setting
from ..explore.densities import coin_curves
from ..explore.outcomes import (
    Ascent,
    Outcome,
    Posterior,
    outcome_map,
    settings_that_work,
)
from ..explore.repetition import answer
from .charts import Axis, Chart

Slots = dict[str, str]  # a path for each series, and a text for each readout
VARIANCES = (0.003, 0.01, 0.03, 0.1, 0.3, 1)
QUARTERS = (0, 0.25, 0.5, 0.75, 1)


@dataclass(frozen=True)
class Slider:
    name: str
    label: str
    values: Sequence[Any]
    start: Any

    @property
    def texts(self) -> list[str]:
        return [
            v if isinstance(v, str) else f"{v:g}".replace("inf", "∞")
            for v in self.values
        ]


@dataclass(frozen=True)
class Explorer:
    name: str
    title: str
    caption: str
    sliders: Sequence[Slider]
    charts: Sequence[Chart]
    readouts: dict[str, str]
    frame: Callable[..., Slots]

    @cached_property
    def first(self) -> Slots:
        return self.frame(*(slider.start for slider in self.sliders))

    def table(self) -> dict[str, Any]:
        """Every frame, the last slider running fastest. Equal strings are kept once."""
        strings: dict[str, int] = {}
        frames = [
            [
                strings.setdefault(text, len(strings))
                for text in self.frame(*values).values()
            ]
            for values in product(*(slider.values for slider in self.sliders))
        ]
        return {
            "slots": list(self.first),
            "labels": [slider.texts for slider in self.sliders],
            "strings": list(strings),
            "frames": frames,
        }


def _with(stops: Sequence[float], *own: float) -> list[Any]:
    """The course's own values are stops too."""
    return sorted({*stops, *own})


def _example(setting: Setting) -> Posterior:
    ones = max(round(0.3 * setting.trials), 1)
    return Posterior(setting.trials - ones, ones, setting.s, setting.mu)


def posterior_explorer(setting: Setting) -> Explorer:
    example = _example(setting)
    counts = (0, 1, 2, 3, 4, 6, 8, 10, 14, 20, 30, 50)
    theta = np.linspace(0, 1, 126).clip(1e-9, 1 - 1e-9)
    chart = Chart(
        "The prior, the likelihood and the posterior against theta",
        Axis("θ", 0, 1, QUARTERS),
        Axis("scaled to a peak of 1", 0, 1.05, (0, 0.5, 1)),
        {name: name for name in ("posterior", "prior", "likelihood")}
        | {name.lower(): name for name in ("MAP", "ML", "LMS")},
    )

    def frame(N0: int, N1: int, s: float) -> Slots:
        curves = coin_curves(N0, N1, s, setting.mu)
        slots = {
            name: chart.line(theta, y) for name, y in curves.heights(theta).items()
        }
        for name, value in curves.estimates.items():
            slots[name.lower()] = chart.upright(value)
            slots[f"theta_{name.lower()}"] = (
                "undefined" if isnan(value) else f"{value:.4f}"
            )
        return slots

    return Explorer(
        "posterior",
        "The prior meets the data",
        f"A narrow prior drags MAP and LMS towards its centre, {setting.mu:g}. More "
        "trials, or a wider prior, give the data the last word.",
        (
            Slider("N0", "N0, zeros", _with(counts, example.N0), example.N0),
            Slider("N1", "N1, ones", _with(counts, example.N1), example.N1),
            Slider("s", "s, variance", _with((*VARIANCES, inf), setting.s), setting.s),
        ),
        [chart],
        {"theta_ml": "ML", "theta_map": "MAP", "theta_lms": "LMS"},
        frame,
    )


def risk_explorer(setting: Setting) -> Explorer:
    trials = _with((1, 2, 3, 5, 7, 10, 14, 20, 30, 50, 100, 200, 500), setting.trials)
    truths = {"assumed": (), "near 1/2": (0.01, 0.5), "uniform": (inf, 0)}
    chart = Chart(
        "Each estimator's mean squared error, divided by that of ML, against N",
        Axis("N, the number of trials", 1, trials[-1], (1, 5, 20, 100, 500), log=True),
        Axis("error, relative to ML", 0.02, 50, (0.1, 0.3, 1, 3, 10), log=True),
        {"ml": "ML", "map": "MAP", "lms": "LMS", "chosen": "the chosen N"},
    )

    @cache
    def risks(s: float, truth: str) -> list[thetalab.Risk]:
        return [thetalab.bayes_risk(N, s, setting.mu, *truths[truth]) for N in trials]

    def frame(N: int, s: float, truth: str) -> Slots:
        errors, risk = np.array(risks(s, truth)), risks(s, truth)[trials.index(N)]
        slots = {"chosen": chart.upright(N), "story": answer([risk])}
        for column, name in enumerate(("ml", "map", "lms")):
            slots[name] = chart.line(trials, errors[:, column] / errors[:, 0])
            slots[f"mse_{name}"] = f"{risk[column]:.3g}"
        return slots

    return Explorer(
        "risk",
        "The risk of each estimator",
        "Below 1, an estimator beats ML. A right prior helps most when trials are few; "
        "a narrow, wrong one does lasting harm. “Near 1/2” is the truth that the 2010 "
        "solution draws: mean 1/2, variance 0.01.",
        (
            Slider("N", "N, trials", trials, setting.trials),
            Slider("s", "s, assumed", _with((*VARIANCES, 10), setting.s), setting.s),
            Slider("truth", "true prior", tuple(truths), "assumed"),
        ),
        [chart],
        {"mse_ml": "MSE of ML", "mse_map": "MSE of MAP", "mse_lms": "MSE of LMS"},
        frame,
    )


def ascent_explorer(setting: Setting) -> Explorer:
    model, n, shown = _example(setting), 200, 40
    steps = (
        1e-4,
        3e-4,
        0.001,
        0.003,
        0.006,
        0.01,
        0.015,
        0.0175,
        0.02,
        0.03,
        0.05,
        0.1,
        0.3,
    )
    starts = [k / 20 for k in range(1, 20)]
    working = settings_that_work(model, starts, steps, [n])
    run = Chart(
        "The iterates against the number of the step",
        Axis("step", 0, shown, range(0, shown + 1, 10)),
        Axis("x", -1.5, 2.5, (-1, 0, 1, 2)),
        {"band": "[0, 1]", "roots": "the cubic's roots", "iterates": "iterates"},
    )
    step_sizes = Axis("gamma", 6e-5, 0.5, (1e-4, 0.001, 0.01, 0.1), log=True)
    gammas = np.geomspace(step_sizes.low, step_sizes.high, 2 * 124 + 1)[1::2]
    outcomes = outcome_map(model, (np.arange(200) + 0.5) / 200, gammas, n)
    seen = [outcome for outcome in Outcome if outcome in outcomes]
    plane = Chart(
        f"The outcome after {n} steps, for each start and step size",
        Axis("x0", 0, 1, QUARTERS),
        step_sizes,
        {outcome.name.lower(): outcome.label for outcome in seen}
        | {"limit": "max_stable_step", "here": "this run"},
    )
    scenery = {o.name.lower(): plane.cells(outcomes == o) for o in seen} | {
        "limit": plane.level(model.step_limit),
        "band": run.line([0, shown, shown, 0], [0, 0, 1, 1]),
        "roots": "".join(map(run.level, thetalab.map_roots(*model))),
    }

    def frame(x0: float, gamma: float) -> Slots:
        ascent = Ascent.run(model, x0, gamma, n)
        return scenery | {
            "iterates": run.line(range(shown + 1), ascent.iterates[: shown + 1]),
            "here": plane.ring(x0, gamma),
            "outcome": ascent.outcome.label,
            "story": f"{ascent.story} {ascent.advise(working).text}",
        }

    return Explorer(
        "ascent",
        "Where the ascent ends",
        f"{model.N0} zeros and {model.N1} ones, s = {model.s:g}, {n} steps. "
        "Above the dashed line no start converges."
        " Below it, a start near 0 or 1 can still be thrown out by its "
        "first step, and a short step can be too slow.",
        (
            Slider("x0", "x0, start", starts, 0.5),
            Slider("gamma", "gamma, step", steps, 0.003),
        ),
        [run, plane],
        {"outcome": "Outcome"},
        frame,
    )


EXPLORERS = {
    "posterior": posterior_explorer,
    "risk": risk_explorer,
    "ascent": ascent_explorer,
}
