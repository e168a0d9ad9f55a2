"""What `verify` found: as a table, as JSON and as JUnit XML."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..verify import words
from ..verify.report import CheckResult, Fault
from .classroom import LEFT_OUT
from .folders import Folders
from .plan import Plan
from .table import CHECKS

COLUMNS = ("octave", "python", "between")
NAMES = {"octave": "Octave", "python": "Python", "numpy": "NumPy", "scipy": "SciPy"}


@dataclass(frozen=True)
class Report:
    plan: Plan
    folders: Folders
    versions: dict[str, str]
    checks: list[CheckResult]
    passes_classroom: bool  # although it fails

    @property
    def passed(self) -> bool:
        return bool(self.checks) and all(check.passed for check in self.checks)

    @property
    def cases(self) -> int:
        return sum(check.cases for check in self.checks)

    @property
    def faults(self) -> list[Fault]:
        return [fault for check in self.checks for fault in check.faults]

    @property
    def programs(self) -> str:
        return ", ".join(
            f"{NAMES.get(name, name)} {v}" for name, v in self.versions.items()
        )

    def table(self) -> list[str]:
        row = "{:<23}{:>11} {:>7}{:>7}{:>8}  {}".format
        return [
            f"{'worst error / tolerance':>57}",
            row("check", "cases", "Octave", "Python", "between", "verdict"),
            *(row(c.name, f"{c.cases:,}", *errors(c), verdict(c)) for c in self.checks),
        ]

    def summary(self) -> list[str]:
        failed, count = sum(not c.passed for c in self.checks), len(self.checks)
        outcome = f"FAILED: {failed} of {count} check{'s' * (count > 1)}"
        outcome = outcome if failed else "Passed"
        lines = [f"{outcome}, {self.cases:,} cases, seed {self.plan.seed}"]
        if self.plan.classroom:
            lines.append(f"--classroom left out {LEFT_OUT}.")
        if self.passes_classroom:
            lines.append(
                f"It fails only on what --classroom leaves out: {LEFT_OUT}. If your "
                "course needs none of those, run `thetalab verify --classroom`."
            )
        if notes := dict.fromkeys(
            note for check in self.checks for note in check.notes
        ):
            lines.append(
                f"Compared only between the two languages: {'; '.join(notes)}."
            )
        folders = f"Checked {self.folders.octave} and {self.folders.python}"
        return [*lines, folders, self.programs]

    def as_json(self) -> dict[str, Any]:
        return {
            "passed": self.passed,
            "seed": self.plan.seed,
            "cases": self.cases,
            "classroom": self.plan.classroom,
            "passes_classroom": self.passes_classroom,
            "octave_version": self.versions["octave"],
            "versions": self.versions,
            "octave_dir": self.folders.octave,
            "python_dir": self.folders.python,
            "checks": list(map(_as_json, self.checks)),
        }

    def as_junit(self) -> bytes:
        folders = {"octave_dir": self.folders.octave, "python_dir": self.folders.python}
        tests = (
            (
                c.name,
                c.seconds,
                "" if c.passed else verdict(c),
                [x for f in c.faults for x in lines(f)],
            )
            for c in self.checks
        )
        properties = {"seed": self.plan.seed, **folders, **self.versions}
        return words.junit("thetalab verify", properties, tests)


def lines(fault: Fault) -> list[str]:
    return [words.title(fault), *words.explanation(fault)]


def verdict(check: CheckResult) -> str:
    if check.passed:
        return "ok"
    text = f"FAIL: {' and '.join(side.title() for side in check.blame)}"
    return f"{text} (through {', '.join(check.caused_by)})" if check.caused_by else text


def errors(check: CheckResult) -> list[str]:
    """The worst errors as shares of their tolerances."""
    worst = (check.worst.get(column) for column in COLUMNS)
    return ["-" if w is None else f"{w:.2f}" if w < 100 else f"{w:.0e}" for w in worst]


def _as_json(check: CheckResult) -> dict[str, Any]:
    plain = ("name", "cases", "seconds", "worst", "blame", "caused_by", "passed")
    return {name: getattr(check, name) for name in plain} | {
        "faults": list(map(words.details, check.faults)),
        "twins_only": check.notes,
        "example": example(check),
    }


def example(check: CheckResult) -> dict[str, Any] | None:
    """A check's first case, with its results by "octave", "python" and "exact"."""
    if not (first := check.first_case):
        return None
    exact = {path: right.value for path, right in first.expected["octave"].items()}
    sources = {str(side): found for side, found in first.results.items()}
    sources["exact"] = exact
    return {
        "call": {s: CHECKS[check.name].written(first.case, s) for s in first.replies},
        "results": {
            path: {
                k: np.ravel(v[path]).real.astype(float).tolist()
                for k, v in sources.items()
            }
            for path in exact
        },
        "printed": {side: reply.printed for side, reply in first.replies.items()},
    }
