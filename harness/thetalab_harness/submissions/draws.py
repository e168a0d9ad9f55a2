"""Judge an experiment's theta_true: it follows the prior that the MAP assumes."""

from typing import Any

import numpy as np

from ..bridge.languages import Language
from ..coin.mistakes import BY_NAME
from ..coin.setting import Setting
from .chance import FEWEST_ROWS, Law, follows, is_favoured
from .experiments import Experiment, Prior
from .readings import priors_of
from .verdict import Remark, more_needed, note, wrong

FIXED_DRAW = "s changes in the MAP alone"
AMPLE_ROWS = 1000  # then a law that is not rejected passes


def is_drawn(each: Experiment) -> bool:
    return any(c.own and c.is_continuous for c in each.biases)


def _is_drawn_once(each: Experiment) -> bool:
    """Before a loop that tosses one coin again and again, under one prior."""
    steady = bool(each.priors) and not np.ptp(each.priors[0].variance[each.rows])
    outer = (c for c in each.biases[:1] if not c.own and c.distinct > 40)
    return each.count.own and steady and any(each.fit(c) > -1.5 for c in outer)


def judge_draw(
    each: Experiment, setting: Setting, language: Language, first: bool
) -> list[Remark]:
    """`first` says that no other experiment shows how the script reads its prior."""
    if not is_drawn(each) and not _is_drawn_once(each):
        return []
    bias = each.biases[0]
    even = np.array([row.run.kind not in ("low", "high") for row in each.table.rows])
    drawn = bias.values[bias.present & (each.rows | each.table.failed) & even]
    for value in drawn[(drawn < 0) | (drawn > 1)][-1:]:
        text = f"theta_true can be {value:.4g}. Draw it again until it lies in [0, 1]."
        return [Remark("fail", text, "theta_true outside [0, 1]", "draw")]
    once = drawn if bias.own else drawn[np.r_[True, np.diff(drawn) != 0]]
    values, times = np.unique(once, return_counts=True)
    at_an_end, allowed = abs(values - 0.5) > 0.489, np.where(values % 1, 14, 2)
    if (at_an_end & (times > allowed)).any():
        text = "theta_true is clipped to [0, 1]. Draw it again until it lies inside."
        return [Remark("fail", text, "clipped draw", "draw")]

    rows = each.rows & bias.present & each.table.natural
    rows[rows] = np.r_[True, np.diff(bias.values[rows]) != 0]
    theta = bias.values[rows]
    if len(theta) < FEWEST_ROWS:
        return [more_needed("draw")]
    priors = each.priors or [
        p
        for p in priors_of(each, setting)
        if not p.source or not p.source.is_whole or p.source.label == "s"
    ]
    for prior in priors:
        if np.isfinite(prior.variance[rows]).all() and follows(
            theta, law := Law(prior.variance[rows], prior.centre)
        ):
            if each.priors and len(theta) < AMPLE_ROWS and not is_favoured(theta, law):
                return [more_needed("draw")]
            return [
                Remark("pass", part="draw"),
                *_notes(prior, rows, setting, first and bool(each.priors)),
            ]
    return _mismatch(each, theta, rows, priors[0], setting, language, first)


def _notes(prior: Prior, rows: Any, setting: Setting, first: bool) -> list[Remark]:
    variances, notes = prior.variance[rows], []
    if prior.centre != setting.mu:
        notes.append(
            f"you centre the prior at 1/2 throughout; the lab does at {setting.mu:g}."
        )
    if first and not np.isclose(variances, setting.s).any():
        if np.isclose(variances, setting.s**2).any():
            notes.append(
                "you take s as a standard deviation; the lab means a variance."
            )
        else:
            notes.append(
                f"your prior's variance is {variances[0]:g}; "
                f"the lab asks for s = {setting.s:g}."
            )
    return list(map(note, notes))


def _mismatch(
    each: Experiment,
    theta: Any,
    rows: Any,
    prior: Prior,
    setting: Setting,
    language: Language,
    first: bool,
) -> list[Remark]:
    """The draw and the MAP have two priors. The one unlike the lab's is wrong."""
    law = Law(prior.variance[rows], prior.centre)
    name, drawn = max(law.rivals().items(), key=lambda item: item[1].likelihood(theta))
    name = name if follows(theta, drawn) else ""
    if name.startswith("fixed"):
        text = f"The MAP's s changes, but that of the draw stays {name}."
        if first:
            return [Remark("fail", text, FIXED_DRAW, "draw")]
        text += " If that is on purpose, it is right."
        return [Remark("inconclusive", text, FIXED_DRAW, "draw")]

    stated = [
        setting.s,
        *(
            p.variance[rows]
            for p in priors_of(each, setting)
            if p.source and p.power == 1
        ),
    ]
    honest = (
        name
        and drawn.centre == setting.mu
        and any(np.allclose(drawn.variance, v) for v in stated)
    )
    as_asked = prior.centre == setting.mu and np.allclose(law.variance, setting.s)
    part: Any = (
        "map"
        if each.priors and honest and not as_asked and name != "in deviations"
        else "draw"
    )
    remarks = [Remark("pass", part="draw")] * (part == "map")
    if "centre" in name:
        text = (
            f"theta_true is drawn around {drawn.centre:g}, "
            f"but theta_MAP assumes a centre of {prior.centre:g}."
        )
        remarks.append(wrong(part, text, BY_NAME["two centres"], language))
    if "squared" in name or "root" in name:
        roles = ["a variance", "a standard deviation"][
            :: -1 if "squared" in name else 1
        ]
        text = (
            f"s is {roles[0]} in the draw of theta_true, but {roles[1]} in theta_MAP."
        )
        remarks.append(wrong(part, text, BY_NAME["two readings of s"], language))
    if any(remark.result == "fail" for remark in remarks) and each.priors:
        return remarks
    text = (
        f"theta_true does not follow the prior{' of theta_MAP' * bool(each.priors)}: "
        f"over {len(theta)} draws it has mean "
        f"{theta.mean():.3f} and standard deviation {theta.std():.3f}"
        f"{', as a uniform number has' * (name == 'uniform')}."
    )
    mistake = (
        BY_NAME["bounds in deviations"]
        if name == "in deviations" and language == "python"
        else None
    )
    return [
        *remarks[: part == "map"],
        wrong(part, text, mistake, language, "theta_true does not follow the prior"),
    ]
