"""A student's runs of the lab, and the names under which we look for things."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..verify.expected import Array
from .records import Record

# In order of preference. Letter case and underscores do not matter.
NAMES = {
    "N0": ("N0",),
    "N1": ("N1",),
    "s": ("s",),
    "theta_true": ("theta_true", "true_theta", "p_true", "p", "theta"),
    "theta_ML": ("theta_ML", "theta_MLE", "p_ML", "t_ML", "ML", "MLE", "ML_estimate"),
    "theta_MAP": ("theta_MAP", "p_MAP", "t_MAP", "MAP", "MAP_estimate"),
}


def _plain(name: str) -> str:
    return name.lower().replace("_", "").replace("θ", "theta")


def find_variable(records: Sequence[Record], quantity: str) -> str | None:
    """The student's name for a quantity: one that mostly holds a single number."""
    seen = dict.fromkeys(name for record in records[:20] for name in record.variables)
    for accepted in NAMES[quantity]:
        spellings = [name for name in seen if _plain(name) == _plain(accepted)]
        for name in sorted(spellings, key=lambda name: name != accepted):
            if 2 * sum(isinstance(r.variables.get(name), float) for r in records) > len(
                records
            ):
                return name
    return None


def column(records: Sequence[Record], name: str) -> Array:
    """A variable over the runs; NaN where it is not a single number."""
    values = (record.variables.get(name) for record in records)
    return np.array([value if isinstance(value, float) else np.nan for value in values])


class Reading(NamedTuple):
    """One way to understand the handout's prior."""

    centre: float
    power: float  # of s, to get the variance: 2 if s is a standard deviation

    def variance(self, s: Array) -> Array:
        return s**self.power


READINGS = (Reading(0, 1), Reading(0, 2), Reading(0.5, 1), Reading(0.5, 2))


@dataclass(frozen=True)
class Experiments:
    records: Sequence[Record]
    N0: Array
    N1: Array
    s: Array

    def model(self, reading: Reading) -> dict[str, Array]:
        mu = np.full_like(self.s, reading.centre)
        return {"N0": self.N0, "N1": self.N1, "s": reading.variance(self.s), "mu": mu}

    def one_model(self, row: int, reading: Reading) -> dict[str, float]:
        return {
            name: float(values[row]) for name, values in self.model(reading).items()
        }

    def only(self, rows: Sequence[int]) -> "Experiments":
        chosen = list(rows)
        records = [self.records[row] for row in chosen]
        return Experiments(records, self.N0[chosen], self.N1[chosen], self.s[chosen])

    def distinct(self, *more: Array) -> list[int]:
        """The first run of each kind."""
        table = np.column_stack([self.N0, self.N1, self.s, *more])
        return sorted(np.unique(table, axis=0, return_index=True)[1].tolist())

    def describe(self, row: int) -> str:
        return (
            f"With N0 = {self.N0[row]:g}, N1 = {self.N1[row]:g} and s = {self.s[row]:g}"
        )
