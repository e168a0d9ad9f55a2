"""Find the experiments in a table: the count, the estimates and the prior.

They are found by how their values relate, so it does not matter what they are called.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..coin.setting import Setting
from ..verify.expected import Array
from .columns import EXACT, Column, Table
from .experiments import Experiment, Prior

ROUGH = 1e-3 + 1e-9  # for a MAP from an optimiser or a grid
SAMPLE = 8  # rows on which every prior is tried, before the best meet all rows
MOST_SETTINGS = 12  # values that a script tries for s, or for the number of trials


def find_experiments(table: Table, setting: Setting) -> list[Experiment]:
    """The best reading of each count, unless it follows from a better one."""
    score = partial(_score, setting=setting)
    best = [
        max(_readings(table, count, setting), key=score) for count in _counts(table)
    ]
    found: list[Experiment] = []
    for each in sorted(best, key=score, reverse=True):
        if not any(_follows_from(each, other) for other in found):
            found.append(each)
    return found


@np.errstate(all="ignore")
def _priors_of_the_cubic(each: Experiment, setting: Setting) -> list[Prior]:
    """A right cubic shows the prior, even if no root of it is kept."""
    for cubic in cubics_of(each):
        rows = cubic.present & each.rows
        N1, N, given = each.N1[rows], each.N[rows], cubic.values[rows]

        def right(v: Array, mu: float, N1: Array = N1, N: Array = N) -> Array:
            return np.c_[N * 0 + 1, N * 0 - 1 - mu, mu - v * N, v * N1]

        return [
            prior
            for prior in priors_of(each, setting)
            if np.allclose(
                given, given[:, :1] * right(prior.variance[rows], prior.centre)
            )
        ]
    return []


def has_a_map(each: Experiment) -> bool:
    """Right or wrong."""
    named = (c for c in each.table.columns if c.role == "map")
    return bool(each.map) or any(map(each.determines, (*each.table.cubics, *named)))


def has_an_ml(each: Experiment) -> bool:
    named = (c for c in each.table.columns if c.role == "ml")
    return bool(each.ml) or any(map(each.determines, named))


def cubics_of(each: Experiment) -> Sequence[Column]:
    alone = len(each.table.cubics) == 1 and each.rows.sum() < 30
    met = (cubic for cubic in each.table.cubics if (cubic.present & each.rows).any())
    return [cubic for cubic in met if alone or each.determines(cubic)]


def _follows_from(each: Experiment, other: Experiment) -> bool:
    count, rows = each.count, each.count.present & other.rows
    return (
        any(
            np.array_equal(count.values[rows], x[rows])
            for x in (other.N1, other.N - other.N1)
        )
        or other.determines(count)
        or (count.role == "zeros" and other.count.role == "ones")
        or bool({*each.ml, *each.map} & {*other.ml, *other.map})
    )


def _counts(table: Table) -> list[Column]:
    """Columns of whole numbers that vary at random, or are named as counts."""
    found: list[Column] = []
    for column in table.columns:
        if column.key.kind in ("size", "printed") or column.site.text == "for":
            continue
        # An outer count matters only to a loop that solves for it, as over several s.
        if not column.is_whole or not (column.own or table.cubics):
            continue
        named = column.role == "ones" or (column.role == "zeros" and column.seen.any())
        named = named and column.label.lower() != "k"
        twin = next(
            (c for c in found if np.array_equal(c.values, column.values, True)), None
        )
        if twin and named and twin.role != column.role:
            found[found.index(twin)] = replace(column, time=twin.time)
        elif not twin and (named or _is_random(column, table)):
            found.append(column)
    return found


def _is_random(column: Column, table: Table) -> bool:
    """A tally or a counter only grows within its loop."""
    rows = np.flatnonzero(column.present & table.natural)
    steps, within = np.diff(column.values[rows]), np.diff(table.outer[rows]) == 0
    steps = steps[within] if within.sum() > 30 and column.own else np.r_[steps, 0]
    falls = np.mean(steps < 0) > 0.1 * column.own
    return bool(column.distinct > 2 and falls and np.mean(steps == 1) < 0.7)


def _totals(
    table: Table, count: Column, setting: Setting
) -> Iterator[tuple[Array, Column | None]]:
    """Each number of trials that could be meant, and its column if it has one."""
    rows, k = count.present, count.values
    whole = [
        c
        for c in table.columns
        if c.is_whole and c.key != count.key and c.key.kind != "printed"
    ]
    for c in sorted(whole, key=lambda c: c.key.kind != "size"):
        if c.covers(rows) and c.distinct <= MOST_SETTINGS and c.seen.min() > 0:
            yield c.values, c
        beside = c.own and c.key.kind != "size" and abs(c.time - count.time) < 12
        steadier = len(np.unique((k + c.values)[rows])) < count.distinct
        if beside and c.covers(rows, 0.9) and (c.role in ("ones", "zeros") or steadier):
            yield k + c.values, None
    yield np.full(len(k), float(setting.trials)), None


def _readings(table: Table, count: Column, setting: Setting) -> Iterator[Experiment]:
    """As the ones or as the zeros, out of each total."""
    k, totals = count.values, dict[bytes, tuple[Array, Column | None]]()
    for N, source in _totals(table, count, setting):
        if not (k > N).any():
            totals.setdefault(N.tobytes(), (N, source))
    for N, source in totals.values() or [(np.full(len(k), np.nanmax(k)), None)]:
        for N1 in (k, N - k):
            experiment = Experiment(table, count, N1, N, source)
            _find_estimates(experiment, setting)
            experiment.priors = experiment.priors or _priors_of_the_cubic(
                experiment, setting
            )
            yield experiment


def _score(each: Experiment, setting: Setting) -> tuple[Any, ...]:
    """Right estimates first. Then how well the count follows theta, and its name."""
    right, as_given = bool(each.ml) + bool(each.map), each.N1 is each.count.values
    named = each.count.role == ("ones" if as_given else "zeros")
    cubic = any(map(each.determines, each.table.cubics))
    fit = each.fit(each.biases[0]) if each.biases else -np.inf
    tosses = bool(each.trials and each.trials.key.kind == "size")
    follows, usual = right < 2 and fit > -1.5, setting.trials in each.N
    evidence = right, bool(each.priors), cubic, follows
    return *evidence, named, bool(each.map), tosses, usual, as_given, fit


@np.errstate(all="ignore")
def priors_of(each: Experiment, setting: Setting) -> list[Prior]:
    """Every way to read the script's numbers as a prior, the likeliest first."""
    table, rows = each.table, each.rows
    sources: list[tuple[Array, Column | None]] = [
        (c.values, c)
        for c in sorted(table.columns, key=lambda c: (c.label.lower() != "s", -c.time))
        if c.is_number and c.covers(rows) and (c.seen > 0).all()
        if c.distinct <= max(len(c.seen) / 2, 1)
        or c.site.text == "for"
        or c.label == "s"
        if c.distinct <= MOST_SETTINGS
        or not c.own
        or c.time < each.count.time
        or c.label == "s"
    ]
    sources.append((np.full(len(rows), setting.s), None))
    centres = [setting.mu] + [0.5] * (setting.mu == 0)
    found = [
        Prior(s**power, centre, source, power)
        for centre in centres
        for power in (1, 2)
        for s, source in sources
    ]
    # A variance that is typed into the cubic is in no variable.
    for cubic, centre in (
        (cubic, centre) for cubic in table.cubics for centre in centres
    ):
        variance = (centre - cubic.values[:, 2] / cubic.values[:, 0]) / each.N
        steady = len(np.unique(variance[rows].round(12))) <= max(rows.sum() / 8, 1)
        if steady and (variance[rows & cubic.present] > 0).all():
            found.append(Prior(variance, centre))
    return found


def _find_estimates(each: Experiment, setting: Setting) -> None:
    telling = each.count.distinct > 1
    columns = [
        c
        for c in each.table.columns
        if c.own
        and c.key.kind not in ("ones", "size")
        and (c.present & each.rows).any()
    ]
    for c in (c for c in columns if c.role == "ml" or (telling and c.distinct > 1)):
        near = (
            abs(c.values - k * each.share) <= k * c.tolerance for k in (1, 100)
        )  # per cent
        each.ml += [c] * any(fits[c.present & each.rows].all() for fits in near)

    columns = [
        c
        for c in columns
        if (c.role == "map" or c.distinct > 1) and not (c.seen < -0.01).any()
        if c not in each.ml or not telling
    ]
    priors = priors_of(each, setting) if columns else []
    for slack in (0, ROUGH):
        for column in (c for c in columns if c not in each.map):
            fitting = _fitting(
                column, each, priors, np.maximum(column.tolerance, slack)
            )
            if fitting and not _among_roots(column, each):
                each.map.append(column)
                each.priors = each.priors or fitting


def _fitting(
    column: Column, each: Experiment, priors: list[Prior], tolerance: Array
) -> list[Prior]:
    """The priors under which it is the MAP in every row, and not just the ML."""
    rows = np.flatnonzero(column.present & each.rows & ~each.misses_the_end(column))
    like_ml = not (abs(column.values - each.share) > 2 * tolerance)[rows].any()
    if not len(rows):
        return []
    # Any small number is near the MAP of a narrow prior.
    flat = (
        np.ptp(column.values[rows]) < 10 * tolerance[rows].max()
        and column.role != "map"
    )
    if each.count.distinct > 1 and (like_ml or flat):
        return []
    priors = [prior for prior in priors if prior.source is not column]
    for part in (rows[-SAMPLE:], rows):
        if priors:
            variance = np.array([prior.variance[part] for prior in priors])
            centre = np.array([[prior.centre] for prior in priors])
            theta, N1, N = column.values[part], each.N1[part], each.N[part]
            fits = _is_map(
                theta - tolerance[part],
                theta + tolerance[part],
                N1,
                N,
                variance,
                centre,
            )
            priors = [
                prior for prior, fit in zip(priors, fits, strict=True) if fit.all()
            ]
    return priors


@np.errstate(all="ignore")
def _is_map(
    low: Array, high: Array, N1: Array, N: Array, variance: Array, centre: Array
) -> Any:
    """f is concave: its maximum is in [low, high] if it rises and then falls."""

    def slope(x: Array) -> Any:
        return N1 / x - (N - N1) / (1 - x) - (x - centre) / variance

    rises = (low <= 0) | ((slope(low) >= 0) & (low < 1))
    falls = (high >= 1) | ((slope(high) <= 0) & (high > 0))
    return rises & falls & (low <= 1) & (high >= 0)


def _among_roots(column: Column, each: Experiment) -> bool:
    """To store or print it beside the other roots is not to choose it."""
    labelled = column.role == "map" and column.key.part != 0
    if column.key.kind not in ("element", "printed") or labelled:
        return False
    others = (
        c for c in each.table.columns if c.group == column.group and c is not column
    )
    return any(_is_another_root(other, column, each) for other in others)


def _is_another_root(other: Column, column: Column, each: Experiment) -> bool:
    values = other.values[other.present & column.present & each.rows]
    outside = (values < EXACT).all() or (values > 1 - EXACT).all()
    varies = not other.is_whole and other.distinct > 1
    return bool(outside and varies and (len(values) < 30 or each.determines(other)))
