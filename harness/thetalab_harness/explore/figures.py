"""The figures of `estimate`, `risk` and `ascent`. They need no display.

The colours are Okabe and Ito's, and every series also has a line or marker of its own.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch

import thetalab

from .densities import Curves
from .outcomes import MAP_STEPS, Ascent, Outcome, in_steps, inside, outcome_map
from .repetition import RiskSetting

on_a_slide = rc_context(
    {
        "font.size": 14,
        "axes.titlesize": 14,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "lines.linewidth": 2.5,
        "legend.frameon": False,
    }
)
ESTIMATORS: dict[str, dict[str, Any]] = {
    "ML": {"color": "#D55E00", "linestyle": "--", "marker": "s"},
    "MAP": {"color": "#0072B2", "linestyle": "-", "marker": "o"},
    "LMS": {"color": "#009E73", "linestyle": ":", "marker": "^"},
}
CURVES: dict[str, dict[str, Any]] = {
    "prior": {"color": "#888888", "linestyle": "-."},
    "likelihood": {"color": "#E69F00", "linestyle": "--"},
    "posterior": {"color": "black"},
}
# In the order of Outcome. They differ in lightness as well as in hue.
OUTCOME_COLOURS = ("#0072B2", "#A6D8F5", "#F0E442", "#D55E00", "#E4E4E4", "#444444")


@on_a_slide
def estimate_figure(title: str, panels: Sequence[Curves]) -> Figure:
    columns = 2 if len(panels) == 4 else min(len(panels), 3)
    rows = -(-len(panels) // columns)
    figure = Figure((max(10, 4.4 * columns), 1.8 + 3.8 * rows), layout="constrained")
    for k, curves in enumerate(panels):
        axes = figure.add_subplot(rows, columns, k + 1)
        theta = curves.grid()
        for name, height in curves.heights(theta).items():
            axes.plot(
                theta,
                height,
                label=name,
                zorder=2 + (name != "posterior"),
                **CURVES[name],
            )

        # Each marker has a height of its own, so that equal estimates all show.
        for rank, (name, value) in enumerate(curves.estimates.items()):
            label = (
                _estimate_label(name, curves)
                if len(panels) == 1
                else name.replace("MAP", "MAP of all classes at once")
            )
            x = value if np.isfinite(value) else np.nan
            style: dict[str, Any] = ESTIMATORS[name] | {
                "linewidth": 1.3,
                "markersize": 10,
                "markevery": [1],
            }
            axes.plot([x, x], [0, 1.06 + 0.06 * rank], label=label, **style)
        axes.set(xlabel=curves.label, ylim=(0, 1.24), yticks=[0, 0.5, 1])
        axes.set_ylabel("density, scaled to a peak of 1" if k % columns == 0 else "")
        axes.locator_params(axis="x", nbins=5)
    handles = figure.axes[0].get_legend_handles_labels()[0]
    by_columns = [handles[k] for k in (0, 3, 1, 4, 2, 5)]
    figure.legend(handles=by_columns, loc="outside lower center", ncols=3)
    figure.suptitle(title)
    return figure


def _estimate_label(name: str, curves: Curves) -> str:
    """With enough digits to place it within the posterior."""
    if np.isnan(value := curves.estimates[name]):
        return f"{name} is undefined"
    digits = np.log10(abs(value) / max(curves.spread, 1e-300) + 1) + 3
    return f"{name} = {value:.{int(np.clip(digits, 4, 15))}g}"


@on_a_slide
def risk_figure(
    setting: Callable[[int, float], RiskSetting], N: int, s: float
) -> Figure:
    """The errors as multiples of ML's: against s at this N, and against N at this s."""
    figure = Figure((13, 5.8), layout="constrained")
    by_s, by_N = figure.subplots(1, 2)
    around = [0.01, 1, *([s] if np.isfinite(s) else [])]
    variances = np.geomspace(
        max(min(around) / 10, 1e-12), min(max(around) * 10, 1e12), 25
    )
    trials = np.unique(np.geomspace(1, max(300, N), 25).round().astype(int))
    own = thetalab.bayes_risk(*setting(N, s))
    worst = max(own.mse_map, own.mse_lms) / own.mse_ml
    for axes, x, settings in (
        (by_s, variances, [setting(N, value) for value in variances]),
        (by_N, trials, [setting(value, s) for value in trials]),
    ):
        risks = np.array([thetalab.bayes_risk(*arguments) for arguments in settings])
        for column, (name, style) in enumerate(ESTIMATORS.items()):
            axes.semilogx(
                x,
                risks[:, column] / risks[:, 0],
                label=name,
                markevery=(column, 3),
                markersize=8,
                **style,
            )
        # A wrong prior can cost a hundred times what a right one gains.
        axes.set_ylim(top=min(axes.get_ylim()[1], max(2, 1.5 * worst)))
        axes.set_ylabel("mean squared error, relative to ML's")
        axes.grid(alpha=0.3)
    by_s.axvline(s, color="#888888", lw=1)
    by_N.axvline(N, color="#888888", lw=1)
    true_s, true_mu = setting(N, s)[3:]
    follows = setting(N, 1).true_s != setting(N, 2).true_s
    truth = f"true s = {'s' if follows else f'{true_s:g}'}, true mu = {true_mu:g}"
    by_s.set(xlabel="s, the variance of the assumed prior", title=f"N = {N}; {truth}")
    by_N.set(xlabel="N, the number of trials", title=f"s = {s:g}; {truth}")
    by_N.legend()
    figure.suptitle("Below 1, an estimator is closer to the truth than ML")
    return figure


@on_a_slide
def ascent_figure(ascent: Ascent) -> Figure:
    figure = Figure((13, 6.6), layout="constrained")
    on_f, on_map = figure.subplots(1, 2)
    _draw_iterates(on_f, ascent)
    figure.legend(
        handles=_draw_outcomes(on_map, ascent), loc="outside lower center", ncols=4
    )
    run = f"x0 = {ascent.iterates[0]:g}, gamma = {ascent.gamma:g}"
    figure.suptitle(f"{ascent.model.title}; {run}")
    return figure


def _draw_iterates(axes: Axes, ascent: Ascent) -> None:
    """f exists on [0, 1] only, so the path ends in an arrow where it leaves."""
    model, target = ascent.model, ascent.model.theta_map
    theta = np.union1d(np.linspace(0.002, 0.998, 500), [target])
    axes.plot(theta, model.f(theta), color="#888888", label="f")
    path = ascent.iterates[: ascent.left_at][:MAP_STEPS]
    blue = ESTIMATORS["MAP"]["color"]
    axes.plot(path, model.f(path), "o-", color=blue, lw=1, ms=5, label="iterates")
    axes.plot(path[:1], model.f(path[:1]), "s", color="black", ms=9, label="x0")
    axes.axvline(target, color="black", ls=":", lw=1.5, label="theta_MAP")

    if step := ascent.left_at:
        before, after = ascent.iterates[step - 1 : step + 1]
        height = max(float(model.f(before)), axes.get_ylim()[0])
        red = ESTIMATORS["ML"]["color"]
        arrow = {"arrowstyle": "->", "color": red, "lw": 2.5}
        axes.annotate(
            "",
            (1.08 if after > 1 else -0.08, height),
            (before, height),
            arrowprops=arrow,
        )
        axes.plot([], [], color=red, label=f"step {step}, to {after:.3g}")
    axes.set(xlabel="θ", ylabel="f(θ), the log posterior", xlim=(-0.1, 1.1))
    axes.set_title(f"This run: {ascent.outcome.label}")
    axes.legend()


def _draw_outcomes(axes: Axes, ascent: Ascent) -> list[Any]:
    model, limit = ascent.model, ascent.model.step_limit
    usual = limit or 1 / (model.N0 + model.N1 + 1 / model.s)
    low = min(usual / 300, max(ascent.gamma or usual, 1e-100) / 2)
    gammas = np.geomspace(low, max(usual * 30, min(ascent.gamma, 1e100) * 2), 100)
    starts = (np.arange(120) + 0.5) / 120
    n = min(len(ascent.iterates) - 1, MAP_STEPS)

    colours = ListedColormap(OUTCOME_COLOURS)
    outcomes = outcome_map(model, starts, gammas, n)
    axes.pcolormesh(
        starts, gammas, outcomes, cmap=colours, vmin=0, vmax=5, rasterized=True
    )
    axes.set(yscale="log", xlabel="x0, the start", ylabel="gamma, the step size")
    title = f"Every run, after {in_steps(n)}"
    axes.set(xlim=(0, 1), ylim=gammas[[0, -1]], title=title)

    marks: list[Any] = [
        Patch(facecolor=OUTCOME_COLOURS[o], edgecolor="grey", label=o.label)
        for o in Outcome
        if o in outcomes
    ]
    if limit:
        axes.axhline(limit, color="white", lw=4)
        label = f"max_stable_step = {limit:.3g}"
        marks.append(axes.axhline(limit, color="black", ls="--", lw=2, label=label))
    else:
        axes.set_title(f"{title}: no step is stable")
    if inside(x0 := ascent.iterates[0]) and low < ascent.gamma < gammas[-1]:
        star: dict[str, Any] = {
            "ms": 20,
            "mfc": "white",
            "mec": "black",
            "clip_on": False,
        }
        marks += axes.plot(x0, ascent.gamma, "*", label="this run", **star)
    return marks
