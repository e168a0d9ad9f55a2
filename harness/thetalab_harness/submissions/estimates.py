"""Judge a lab script's theta_ML and theta_MAP, each run from its own counts."""

from collections.abc import Callable, Mapping
from functools import cached_property
from statistics import median
from typing import Any

import numpy as np

from ..coin.mistakes import BY_NAME, Mistake, WrongAnswer, name_mistake
from ..coin.reference import coin
from ..verify.expected import Array, Expected
from .experiments import READINGS, Experiments, Reading, column, find_variable
from .printouts import USUALLY, Printouts, labelled_as
from .verdict import Remark, wrong

TOLERANCE = 1e-6  # roots loses half the digits at a double root
SAMPLE = 40  # different runs, for what takes reading or guessing

SOLVERS: dict[str, Callable[..., Expected]] = {
    "theta_ML": lambda N0, N1, **_: coin.theta_ml(N0, N1),
    "theta_MAP": coin.theta_map,
}


def right_values(quantity: str, runs: Experiments, reading: Reading) -> Array:
    return SOLVERS[quantity](**runs.model(reading)).value


class JudgedEstimate:
    """One estimate over all runs: `remarks` on it, and the `readings` that it fits."""

    def __init__(self, quantity: str, runs: Experiments) -> None:
        self.quantity, self.runs = quantity, runs
        self.sample = runs.only(runs.distinct()[:SAMPLE])
        self.possible = READINGS if quantity == "theta_MAP" else READINGS[:1]
        self.readings: list[Reading] = []
        self.precision = TOLERANCE
        name = find_variable(runs.records, quantity)
        self.remarks = self._in_variable(name) if name else self._in_print()

    @cached_property
    def printouts(self) -> Printouts:
        return Printouts([record.printed for record in self.sample.records])

    def _in_variable(self, name: str) -> list[Remark]:
        got = column(self.runs.records, name)
        # Two decimals are no sign of rounding: every N1 / 20 has just two.
        decimals = next(
            (k for k in range(2, 6) if np.array_equal(got, got.round(k))), 0
        )
        self.precision = TOLERANCE + (0.5 * 10.0**-decimals if decimals > 2 else 0)
        misses = {}
        for reading in self.possible:
            error = abs(got - right_values(self.quantity, self.runs, reading))
            misses[reading] = np.flatnonzero(~(error <= self.precision))
        self.readings = [reading for reading, rows in misses.items() if not rows.size]
        if self.readings:
            return []

        # Judge it by the reading that it nearly fits, if any.
        nearest = min(misses, key=lambda reading: len(misses[reading]))
        reading = nearest if 2 * len(misses[nearest]) < len(got) else READINGS[0]
        failed = self.runs.only(misses[reading].tolist())
        failed = failed.only(failed.distinct()[:SAMPLE])
        value = failed.records[0].variables.get(name, "not set")
        if isinstance(value, str):
            mistake = (
                BY_NAME["root in [0, 1]"] if self.quantity == "theta_MAP" else None
            )
            return [self._wrong(failed, 0, reading, f"{name} is {value}", mistake)]
        mistake = self._mistake(
            failed, dict(enumerate(column(failed.records, name))), reading
        )
        return [self._wrong(failed, 0, reading, f"{name} is {value:.6g}", mistake)]

    def _in_print(self) -> list[Remark]:
        listed = []
        for reading in self.possible:
            values = right_values(self.quantity, self.sample, reading)
            slots = self.printouts.showing(self.quantity, values, TOLERANCE)
            if self._only_among_roots(reading):
                listed.append(reading)
            elif slots:
                self.readings.append(reading)
                numbers = (self.printouts.slots[slot].values() for slot in slots)
                self.precision = min(
                    median(n.precision for n in each) for each in numbers
                )
        if self.readings:
            # The right number elsewhere does not excuse a known mistake under its name.
            remark = self._misprinted(self.readings[0], named_only=True)
            # Exercise 1's MAP, under a uniform prior, is no mistake.
            known = BY_NAME.keys() - {"prior ignored"}
            return [remark] if remark and remark.mistake in known else []
        if remark := self._misprinted(
            listed[0] if listed else READINGS[0], bool(listed)
        ):
            return [remark]
        if listed:
            self.readings = listed
            return [
                wrong(
                    "Incomplete: it prints all three roots.", BY_NAME["no root chosen"]
                )
            ]
        return [self._absent()]

    def _only_among_roots(self, reading: Reading) -> bool:
        if self.quantity != "theta_MAP":
            return False
        unchosen = 0
        for row in range(len(self.sample.records)):
            roots = coin.map_roots(**self.sample.one_model(row, reading)).value
            unchosen += self.printouts.among_roots(row, roots, TOLERANCE)
        return 2 * unchosen >= len(self.sample.records)

    def _misprinted(self, reading: Reading, named_only: bool) -> Remark | None:
        """A printed number that is called the estimate, or is a known wrong one."""
        right = right_values(self.quantity, self.sample, reading)
        slots = [
            slot
            for slot, numbers in self.printouts.slots.items()
            if len(numbers) >= USUALLY * len(right) and slot[1] >= 0
        ]
        labelled = [slot for slot in slots if labelled_as(slot) == self.quantity]
        if named_only:  # each root of a list would pass for a wrong choice
            labelled = [
                s for s in labelled if (s[0], 1) not in slots and "root" not in s[0]
            ]
        for slot in labelled[:1] or (
            [] if named_only else [s for s in slots if not s[0]][-2:]
        ):
            numbers = self.printouts.slots[slot]
            missed = {
                row: n
                for row, n in numbers.items()
                if not n.shows(right[row], TOLERANCE)
            }
            mistake = self._mistake(
                self.sample, {row: n.value for row, n in missed.items()}, reading, 1e-4
            )
            # An unlabelled theta_ML is not a theta_MAP without its prior.
            if missed and (labelled or (mistake and mistake.name != "prior ignored")):
                row, number = next(iter(missed.items()))
                return self._wrong(
                    self.sample, row, reading, f"it prints {number.text}", mistake
                )
        return None

    def _absent(self) -> Remark:
        for reading in self.possible:
            right = right_values(self.quantity, self.sample, reading)
            for name in self.sample.records[0].variables:
                if np.all(abs(column(self.sample.records, name) - right) <= TOLERANCE):
                    text = (
                        f"We cannot find {self.quantity}. If it is {name}, rename it."
                    )
                    return Remark("inconclusive", text, "variables not found")
        text = f"no variable holds {self.quantity}, and it is not printed"
        if held := self.sample.records[0].variables.get(self.quantity):
            text = f"it is {held}"
        return self._wrong(self.sample, 0, READINGS[0], text, None)

    def _mistake(
        self,
        runs: Experiments,
        got: Mapping[int, float],
        reading: Reading,
        slack: float = TOLERANCE,
    ) -> Mistake | None:
        def solve(**model: Any) -> Expected:
            return SOLVERS[self.quantity](**model).widened(slack)

        answers = [
            WrongAnswer(
                f"lab.{self.quantity}", runs.one_model(row, reading), value, solve
            )
            for row, value in list(got.items())[:8]
        ]
        return name_mistake(answers)

    def _wrong(
        self,
        runs: Experiments,
        row: int,
        reading: Reading,
        found: str,
        mistake: Mistake | None,
    ) -> Remark:
        right = right_values(self.quantity, runs, reading)[row]
        text = (
            f"{runs.describe(row)}, {self.quantity} should be {right:.6g}, but {found}."
        )
        return wrong(text, mistake, f"wrong {self.quantity}")
