"""Judge a lab script's random part: theta_true and the trials."""

import re

import numpy as np

from ..coin.mistakes import BY_NAME
from ..verify.expected import Array
from .chance import UNIFORM, follows_prior, follows_theta, likeliest_prior, singles_out
from .experiments import READINGS, Experiments, Reading
from .verdict import Remark, wrong

FEWEST_RUNS = 20
AMPLE_RUNS = 200  # to tell any two readings of the prior apart

DRAWS = re.compile(r"rand|rnd|rvs|rng", re.IGNORECASE)
SEEDS = re.compile(
    r"""\brand[neg]?\s*\(?\s*['"]?(seed|state|twister)|\brng +(\d|def)"""
    r"|random_state *=|\(seed *= *\d"
    r"|(seed|rng|RandomState|Random|PCG64|Philox|MT19937|simulate)\s*\("
    r"""\s*+(?!\)|(seed *= *)?None|['"]shuffle)"""
)


def judge_draws(
    runs: Experiments, theta: Array, readings: list[Reading], source: str
) -> list[Remark]:
    """`readings` are those of the prior that the script's MAP fits."""
    if not DRAWS.search(source):
        return [Remark("fail", "It draws no random numbers.", "nothing drawn")]
    if np.all(theta == round(theta[0], 4)) and len(theta) > 1:
        text = f"theta_true is always {theta[0]:g}. It must be drawn from the prior."
        return [Remark("fail", text, "theta_true is not drawn")]
    if outside := theta[~((theta >= 0) & (theta <= 1))].tolist():
        text = (
            f"One run has theta_true = {outside[0]:.4g}. Redraw until it is in [0, 1]."
        )
        return [Remark("fail", text, "theta_true outside [0, 1]")]

    # A script's own seed may fix theta_true, the uniforms behind the trials, or both.
    fixed_theta = fixed_trials = False
    if SEEDS.search(source):
        new = runs.distinct(theta)
        fixed_theta = 2 * len(np.unique(theta)) <= len(theta) or len(theta) == 1
        rising = np.diff(runs.N1[np.argsort(theta)]) >= 0
        fixed_trials = bool(rising.all()) or (
            fixed_theta and len(new) <= len(np.unique(theta))
        )
    thetas = (
        np.unique(theta, return_index=True)[1] if fixed_theta else np.arange(len(theta))
    )
    trials = thetas[:1] if fixed_trials else np.arange(len(theta))

    remarks = _trials(theta[trials], runs.N0[trials], runs.N1[trials])
    remarks += _prior(theta[thetas], runs.s[thetas], readings or list(READINGS))
    if fixed_theta or fixed_trials:
        unjudged = ["theta_true follows the prior"] * fixed_theta
        unjudged += ["the trials follow theta_true"] * fixed_trials
        text = "The script fixes its own seed, so we cannot tell whether "
        text += f"{' and '.join(unjudged)}."
        remarks.append(Remark("pass", text))
    elif len(theta) < AMPLE_RUNS and not (
        len(theta) >= FEWEST_RUNS
        and any(singles_out(theta, runs.s, r) for r in readings)
    ):
        text = (
            f"There was time for {len(theta)} run{'s' * (len(theta) != 1)}, "
            "too few to judge the draws. "
            "Make the script faster, or raise --timeout."
        )
        remarks.append(Remark("inconclusive", text, "too slow"))
    return remarks


def _trials(theta: Array, N0: Array, N1: Array) -> list[Remark]:
    if follows_theta(theta, N0, N1):
        return []
    text = (
        f"The trials do not follow theta_true: it averages {theta.mean():.3f}, and the "
        f"share of ones {N1.sum() / (N0 + N1).sum():.3f}."
    )
    if not N1.any():
        return [wrong(text, BY_NAME["unifrnd(1, 20)"])]
    if follows_theta(theta, N1, N0):
        return [wrong(text, BY_NAME["swapped counts"])]
    hint = (
        "Hint: each trial is a one when a fresh uniform on [0, 1] is below theta_true."
    )
    return [Remark("fail", f"{text} {hint}", "trials do not follow theta_true")]


def _prior(theta: Array, s: Array, readings: list[Reading]) -> list[Remark]:
    if fitting := [r for r in readings if follows_prior(theta, s, r)]:
        return _notes(fitting[0]) if len(readings) < len(READINGS) else []

    drawn, assumed = likeliest_prior(theta, s), readings[0]
    if drawn not in READINGS:
        text = (
            f"theta_true does not follow the prior: over {len(theta)} runs it has mean "
            f"{theta.mean():.3f} and standard deviation {theta.std():.3f}"
            f"{', as a uniform number has' if drawn == UNIFORM else ''}. Hint: draw "
            "sqrt(s) * randn() again and again until it lies in [0, 1]; do not clip it."
        )
        return [Remark("fail", text, "theta_true does not follow the prior")]

    remarks = []
    if drawn.centre != assumed.centre:
        text = f"theta_true is drawn around {drawn.centre:g}, "
        text += f"but theta_MAP assumes a centre of {assumed.centre:g}."
        remarks.append(wrong(text, BY_NAME["two centres"]))
    if drawn.power != assumed.power:
        roles = ["a variance", "a standard deviation"][:: 1 if drawn.power == 1 else -1]
        text = (
            f"s is {roles[0]} in the draw of theta_true, but {roles[1]} in theta_MAP."
        )
        remarks.append(wrong(text, BY_NAME["two readings of s"]))
    return remarks


def _notes(reading: Reading) -> list[Remark]:
    notes = []
    if reading.power == 2:
        notes.append(
            "Note: you take s as a standard deviation throughout; "
            "the lab means a variance."
        )
    if reading.centre:
        notes.append(
            "Note: you centre the prior at 1/2 throughout; the lab centres it at 0."
        )
    return [Remark("pass", note) for note in notes]
