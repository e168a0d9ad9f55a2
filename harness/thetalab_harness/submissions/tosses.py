"""Judge an experiment's tosses: how many, and whether they follow theta_true."""

from collections.abc import Sequence

import numpy as np

from ..bridge.languages import Language
from ..coin.mistakes import BY_NAME
from ..coin.setting import Setting
from .chance import FEWEST_ROWS, tosses_follow
from .columns import Column
from .draws import is_drawn
from .experiments import Experiment
from .verdict import Remark, wrong

UNDRAWN = "trials do not follow a fixed theta_true"


def judge_tosses(each: Experiment, language: Language) -> list[Remark]:
    if not each.biases or not each.count.own:
        return []
    bias = each.biases[0]
    rows = each.rows & bias.present & each.table.natural
    theta, N1, N = np.clip(bias.values[rows], 0, 1), each.N1[rows], each.N[rows]
    if len(theta) < FEWEST_ROWS or each.count.distinct == bias.distinct == 1:
        return []
    if (each.trials is None and len(np.unique(N)) > 3) or any(
        _other_total(c, each) for c in each.table.columns
    ):
        text = "N0 + N1 is not N in every experiment. Count them afresh in each one."
        return [Remark("fail", text, "counts do not add up", "tosses")]
    if tosses_follow(theta, N1, N):
        return _left_out(each, bias) or [Remark("pass", part="tosses")]

    text = (
        f"The trials do not follow theta_true: it averages {theta.mean():.3f}, and the "
        f"share of ones {N1.sum() / N.sum():.3f}."
    )
    mistake = None
    above_1 = (
        c
        for c in each.table.columns
        if c.is_number and c.is_continuous and c.seen.min() >= 1
    )
    if not N1.any() and language == "octave" and any(above_1):
        mistake = BY_NAME["unifrnd(1, 20)"]
    elif tosses_follow(theta, N - N1, N):
        mistake = BY_NAME["swapped counts"]
    if not is_drawn(each):  # any fixed number might be meant, or none
        return [Remark("fail", text, UNDRAWN, "tosses")]
    return [wrong("tosses", text, mistake, language, "trials do not follow theta_true")]


def _other_total(column: Column, each: Experiment) -> bool:
    """Whether N0, by that name and just beside N1, is not the rest of the trials."""
    if (
        column.role != "zeros"
        or each.count.role != "ones"
        or not column.own
        or abs(column.time - each.count.time) > 3
    ):
        return False
    rows = each.rows & column.present
    return (
        column.distinct > 2
        and column.is_whole
        and bool((column.values + each.N1 != each.N)[rows].any())
    )


def _left_out(each: Experiment, bias: Column) -> list[Remark]:
    """With every uniform next to 0, or next to 1, all the trials come out alike."""
    kinds = np.array([row.run.kind for row in each.table.rows])
    inside = each.rows & (bias.values > 1e-6) & (bias.values < 1 - 1e-6)
    ends = [each.N1[inside & (kinds == kind)] for kind in ("low", "high")]
    if (
        min(map(len, ends)) < 3
        or any(np.ptp(end) for end in ends)
        or np.ptp(each.N[inside & ~each.table.natural])
    ):
        return []
    N = each.N[inside & ~each.table.natural][0]
    if 1 <= (lost := N - abs(ends[0][0] - ends[1][0])) <= min(2, N / 8):
        text = f"Only {N - lost:g} of the {N:g} trials are tossed and counted."
        return [Remark("fail", text, "a trial left out", "tosses")]
    return []


def judge_number_of_trials(
    found: Sequence[Experiment], setting: Setting, language: Language
) -> list[Remark]:
    """Other experiments may try other numbers."""
    if any((each.N[each.rows] == setting.trials).any() for each in found):
        return []
    N = found[0].N[found[0].rows][0]
    text = f"There must be {setting.trials} trials, and not {N:g}."
    known = {1.0: "unifrnd(1, 20)", setting.trials**2: "a square of trials"}
    mistake = BY_NAME.get(known.get(N, "")) if language == "octave" else None
    return [wrong("tosses", text, mistake, language, f"not {setting.trials} trials")]
