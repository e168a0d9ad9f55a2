"""An experiment: a count of ones in each row of a table, and what goes with it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..verify.expected import Array
from .columns import Column, Table


class Prior(NamedTuple):
    variance: Array  # in each row
    centre: float
    source: Column | None = None  # the script's s
    power: int = 1  # of s: 2 if it is a standard deviation


@dataclass(eq=False)
class Experiment:
    """A count of ones in each row, and all that goes with it."""

    table: Table
    count: Column
    N1: Array
    N: Array
    trials: Column | None = None  # where N comes from
    ml: list[Column] = field(default_factory=list)  # those that are right
    map: list[Column] = field(default_factory=list)
    priors: list[Prior] = field(default_factory=list)  # that the MAP fits

    @cached_property
    def rows(self) -> Any:
        return self.count.present & np.isfinite(self.N1 + self.N)

    @cached_property
    def share(self) -> Array:
        return self.N1 / np.maximum(self.N, 1)

    def misses_the_end(self, column: Column) -> Any:
        """Rows with no zeros, where the MAP may be 1, and it has no single root."""
        return column.present & (self.N1 == self.N) & np.isnan(column.values)

    @cached_property
    def biases(self) -> list[Column]:
        """What may be theta_true, as it best explains the counts; the last first."""
        earlier = [
            c
            for c in self.table.columns
            if c.is_number and c.time <= self.count.time and not c.is_whole
            if not c.own or (c.covers(self.rows, 0.9) and c.site.text != "for")
        ]
        drawn = [
            c for c in earlier if c.own and c.is_continuous and not self.determines(c)
        ]
        drawn = [c for c in drawn if np.mean(abs(c.seen - 0.5) <= 0.5) > 0.05]
        pool = drawn or [c for c in earlier if 0 <= c.seen.min() <= c.seen.max() <= 1]
        fits = {c: max(self.fit(c), self.fit(c, swapped=True)) for c in pool}
        best = [c for c in reversed(pool) if fits[c] >= max(fits.values()) - 1e-6]
        return sorted(best, key=lambda c: self.fit(c) < fits[c])

    def fit(self, bias: Column, swapped: bool = False) -> float:
        """The counts' mean log likelihood, less its maximum: about -1/2 if right."""
        rows = self.rows & bias.present & self.table.natural
        ones, N = (self.N - self.N1 if swapped else self.N1)[rows], self.N[rows]

        def likelihood(theta: Array) -> Array:
            theta = np.clip(np.nan_to_num(theta), 1e-4, 1 - 1e-4)
            return ones * np.log(theta) + (N - ones) * np.log1p(-theta)

        loss = likelihood(bias.values[rows]) - likelihood(ones / np.maximum(N, 1))
        return float(loss.mean()) if rows.any() else -np.inf

    @cached_property
    def settings(self) -> Any:
        """One number for rows that are alike in all that is set before the count."""
        steady = [
            np.nan_to_num(c.values)
            for c in self.table.columns
            if c.time < self.count.time and c.distinct <= max(len(c.seen) / 4, 1)
            if c.key.kind != "printed" and (not c.own or not c.is_whole)
        ]
        return _numbered(np.nan_to_num(self.N), *steady)

    @cached_property
    def groups(self) -> Any:
        return _numbered(self.settings, np.nan_to_num(self.N1))

    def determines(self, column: Column) -> bool:
        """Whether it follows from the counts, as an estimate does and no error does."""
        rows = self.rows & column.present
        values = np.nan_to_num(column.values[rows], nan=-7)
        if not column.own or column.time < self.count.time:
            return False
        return _is_function(self.groups[rows], values) and not _is_function(
            self.settings[rows], values
        )

    def describe(self, row: int) -> str:
        return f"With N0 = {self.N[row] - self.N1[row]:g} and N1 = {self.N1[row]:g}"


def _numbered(*columns: Array) -> Any:
    return np.unique(np.column_stack(columns), axis=0, return_inverse=True)[1].ravel()


def _is_function(groups: Any, values: Array) -> bool:
    """Whether enough rows share a group, and all of those their value."""
    order = np.argsort(groups, kind="stable")
    same = np.diff(groups[order]) == 0
    return bool(
        same.sum() >= 5 and (abs(np.diff(values[order], axis=0))[same] < 1e-9).all()
    )
