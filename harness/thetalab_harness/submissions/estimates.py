"""Judge theta_ML and theta_MAP in an experiment, each row from its own counts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np

from ..bridge.languages import Language
from ..coin.mistakes import BY_NAME, WrongAnswer, name_mistake
from ..coin.reference import coin
from ..coin.setting import Setting
from ..verify.expected import Expected
from .columns import Column
from .experiments import Experiment, Prior
from .readings import cubics_of, has_a_map, priors_of
from .verdict import PARTS, Part, Remark, note, wrong

HINTED = 8  # rows that a known mistake must explain


def judge_ml(each: Experiment, language: Language) -> list[Remark]:
    """Nothing, if this experiment has no such estimate."""
    if culprit := _misnamed(each, "ml", each.ml):
        return [_wrong("ml", each, culprit, each.share, coin.theta_ml, None, language)]
    return [Remark("pass", part="ml")] if each.ml else []


def judge_map(each: Experiment, setting: Setting, language: Language) -> list[Remark]:
    roots = {cubic: _roots(cubic) for cubic in cubics_of(each)}
    chosen = [c for c in each.table.columns if _is_a_root(c, each, roots)]
    culprit = _misnamed(each, "map", each.map)
    if not culprit and chosen and not set(chosen) & set(each.map):
        culprit = chosen[-1]
    prior = _likeliest_prior(each, setting)
    right = _right_map(each, prior)
    if culprit:
        return [_wrong("map", each, culprit, right, coin.theta_map, prior, language)]
    if each.map:
        short = "with no zeros the MAP is 1, which your choice of root misses."
        return [Remark("pass", part="map")] + [note(short)] * any(
            each.misses_the_end(c).any() for c in each.map
        )

    # No root is kept, but the cubic can still be judged.
    for cubic, values in roots.items():
        middle = replace(
            cubic,
            key=cubic.key._replace(kind="value"),
            label="the cubic's middle root",
            values=values[:, 1],
            own=True,
        )
        if not any(
            _fits(middle, _right_map(each, p), each)
            for p in _plain_priors(each, setting)
        ):
            return [_wrong("map", each, middle, right, coin.theta_map, prior, language)]
    return []


def stale_counts(found: Sequence[Experiment]) -> list[Remark]:
    """A loop that tosses anew, and solves for the count from before it."""
    for old, new in permutations(found, 2):
        tossed = new.count.own and new.ml and new.biases and not has_a_map(new)
        if old.table is new.table and old.map and not old.count.own and tossed:
            text = (
                f"In the repetitions, theta_MAP is computed from {old.count.label}, "
                f"the count from before the loop, and not from {new.count.label}."
            )
            return [Remark("fail", text, "stale count", "map")]
    return []


def _fits(column: Column, right: Any, each: Experiment) -> bool:
    return bool((abs(column.values - right) < 1e-6)[column.present & each.rows].all())


def _plain_priors(each: Experiment, setting: Setting) -> list[Prior]:
    priors = priors_of(each, setting)
    return [p for p in priors if not p.source or p.source.label.lower() == "s"]


def _likeliest_prior(each: Experiment, setting: Setting) -> Prior:
    """That of the script's own s, or else of the course."""
    return (each.priors or _plain_priors(each, setting))[0]


def _right_map(each: Experiment, prior: Prior) -> Any:
    N1, N = np.nan_to_num(each.N1), np.nan_to_num(each.N, nan=1)
    variance = np.clip(np.nan_to_num(prior.variance, nan=1), 1e-12, 1e12)
    rows, which = np.unique(np.c_[N - N1, N1, variance], axis=0, return_inverse=True)
    N0, N1, s = rows.T
    return coin.theta_map(N0, N1, s, prior.centre).value[which.ravel()]


def _misnamed(each: Experiment, role: str, right: list[Column]) -> Column | None:
    """A number under the estimate's own name that is not it, if no such number is."""
    named = [
        c
        for c in each.table.columns
        if c.own and c.role == role and (c.present & each.rows).any()
    ]
    if set(named) & set(right):
        return None
    varying = [c for c in named if c.distinct > 1 and each.determines(c)]
    varying = [c for c in varying if not each.table.failed[c.present].all()]
    if right:
        # Exercise 1's MAP is the ML estimate, and one printed decimal proves nothing.
        varying = [
            c
            for c in varying
            if c not in each.ml
            and (c.key.kind != "printed" or c.precision.max() <= 0.01)
        ]
    return varying[-1] if varying else None


def _roots(cubic: Column) -> Any:
    """Sorted by their real parts."""
    known = np.isfinite(cubic.values).all(axis=1) & (cubic.values[:, 0] != 0)
    companions = np.zeros((known.sum(), 3, 3))
    companions[:, 0] = -cubic.values[known, 1:] / cubic.values[known, :1]
    companions[:, 1, 0] = companions[:, 2, 1] = 1
    found = np.full((len(known), 3), np.nan)
    found[known] = np.sort(np.linalg.eigvals(companions).real)
    return found


def _is_a_root(column: Column, each: Experiment, roots: dict[Column, Any]) -> bool:
    """Whether it is one number that is, most of the time, a root of the cubic."""
    single = column.key.kind == "value" or (
        column.key.kind == "printed"
        and sum(c.group == column.group for c in each.table.columns) == 1
    )
    if not column.own or not (single or column in each.map) or column.distinct < 3:
        return False
    for cubic, values in roots.items():
        rows = cubic.present & column.present
        if cubic.time <= column.time and rows.any():
            near = abs(values - column.values[:, None]) <= column.tolerance[:, None]
            if near[rows].any(axis=1).mean() > 0.6:
                return True
    return False


def _wrong(
    part: Part,
    each: Experiment,
    column: Column,
    right: Any,
    solve: Callable[..., Expected],
    prior: Prior | None,
    language: Language,
) -> Remark:
    quantity = PARTS[part]
    missed = np.flatnonzero(
        column.present & each.rows & ~(abs(column.values - right) <= column.tolerance)
    )
    missed = np.array(sorted(missed, key=lambda row: not each.table.natural[row]))
    if not len(missed):  # it is right, and so cannot be told from theta_ML
        text = f"{quantity} cannot be told from theta_ML. Use the course's s."
        return Remark("inconclusive", text, "prior too weak", part)
    rows = missed[np.sort(np.unique(each.groups[missed], return_index=True)[1])][
        :HINTED
    ]
    row, value = rows[0], column.values[rows[0]]

    given = each.describe(row) + (
        f", for a variance of {prior.variance[row]:g}" if prior else ""
    )
    name = (
        "it prints"
        if column.key.kind == "printed"
        else f"{column.label or 'the result'} is"
    )
    text = f"{given}, {quantity} should be {right[row]:.6g}, but"
    if np.isnan(value):
        size = column.precision[row] + 1
        found = (
            "empty"
            if size == 0
            else f"{size:.0f} numbers"
            if size > 1
            else "no real number"
        )
        at_an_end = prior and np.isin(each.N1[rows], [0, *each.N[rows]]).all()
        mistake = (
            BY_NAME["root in [0, 1]"]
            if at_an_end
            else BY_NAME["no root chosen"]
            if size == 3
            else None
        )
        return wrong(
            part, f"{text} {name} {found}.", mistake, language, f"wrong {quantity}"
        )

    def answer(row: int) -> WrongAnswer:
        model = {"N0": each.N[row] - each.N1[row], "N1": each.N1[row]}
        model |= {"s": prior.variance[row], "mu": prior.centre} if prior else {}
        slack = column.tolerance[row]
        return WrongAnswer(
            f"lab.{quantity}",
            model,
            column.values[row],
            lambda **m: solve(**m).widened(slack),
        )

    mistake = name_mistake([answer(row) for row in rows])
    return wrong(
        part, f"{text} {name} {value:.6g}.", mistake, language, f"wrong {quantity}"
    )
