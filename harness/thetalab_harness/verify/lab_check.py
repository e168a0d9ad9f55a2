"""The check of the two lab scripts: their values and their text."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from math import inf
from typing import Any

import numpy as np
from numpy.random import Generator

from .. import reference
from ..bridge.calls import Arguments, Call, Code, Outcome
from ..bridge.lab import F_POINTS, LAB, PARAMETERS, RESULTS, variant_line
from ..bridge.sources import LANGUAGES, Language
from ..reference import Expected, Fields
from ..reference.mistakes import WrongAnswer
from .check import Check
from .coin_checks import HIGH_SEED, LOW_SEED
from .domains import ANY, NOT_NEGATIVE, UNIT, VARIANCE, Domain
from .lab_text import misprint

AS_SHIPPED = {"seed": 42, "N": 20, "s": 0.1, "mu": 0, "x0": 0.5, "n": 1000}
DOMAINS = {
    "seed": Domain(0, 2**32 - 1, whole=True),
    "N": Domain(1, 1e7, whole=True),
    "s": VARIANCE,
    "mu": UNIT,
    "x0": ANY,
    "gamma": NOT_NEGATIVE,
    "n": Domain(0, 1e8, whole=True),
}


@lru_cache(maxsize=16)
def lab_results(
    seed: float,
    N: float,
    s: float,
    mu: float,
    x0: float,
    gamma: float,
    n: float,
    N0: float | None = None,
    N1: float | None = None,
    has_f: bool = False,
) -> Fields:
    """What the script must give. Counts, if given, replace the experiment's."""
    experiment = reference.simulate(seed, N, s, mu)
    if N0 is None or N1 is None:
        N0, N1 = (float(experiment[name].value) for name in ("N0", "N1"))
    roots = reference.map_roots(N0, N1, s, mu)
    theta_map = reference.theta_map(N0, N1, s, mu).widened(roots.tolerance[1])
    f1 = reference.coin_gradient(N0, N1, s, mu)
    # f is known only up to a constant, so we compare how much it rises.
    f = reference.log_posterior(F_POINTS, N0, N1, s, mu)
    rise = {"f": Expected(f.value[1] - f.value[0], f.tolerance.sum())} if has_f else {}
    return (
        experiment
        | {
            "theta_ML": reference.theta_ml(N0, N1),
            "cubic_roots": roots,
            "theta_MAP": theta_map,
            "theta_ascent": reference.ascent_run(f1, x0, gamma, n),
        }
        | rise
    )


def _parameters(outcome: Outcome) -> Arguments:
    """The parameters that the script set, as far as they make sense."""
    found = {name: outcome.values.get(name) for name in PARAMETERS}
    return {
        name: value.item()
        for name, value in found.items()
        if isinstance(value, np.ndarray)
        and value.size == 1
        and DOMAINS[name].allows(value)
    }


def _as_shipped(parameters: Arguments) -> Arguments:
    return AS_SHIPPED | {"gamma": 0.02 / parameters.get("N", AS_SHIPPED["N"])}


@dataclass(frozen=True, kw_only=True)
class LabCheck(Check):
    """An instructor may change the parameters, so we read them from the run."""

    follows_outcome = True

    @property
    def domains(self) -> Mapping[str, Domain]:
        return DOMAINS

    def call(self, arguments: Arguments, **special: Code) -> Call:
        return Call(LAB, arguments)

    def problem(self, arguments: Arguments, outcome: Outcome) -> Arguments:
        parameters = _parameters(outcome) | arguments
        return _as_shipped(parameters) | parameters | {"has_f": "f" in outcome.values}

    def wrong_answer(self, problem: Arguments, name: str, got: Any) -> WrongAnswer:
        right = self.solve(problem)
        counts = {count: float(right[count].value) for count in ("N0", "N1")}
        return super().wrong_answer(problem | counts, name, got)

    def misprint(self, outcome: Outcome) -> str | None:
        results = {name: np.ravel(outcome.values[name]) for name in RESULTS}
        return misprint(outcome.printed, results, self.problem({}, outcome))

    def disagreement(
        self, octave: Outcome, python: Outcome
    ) -> tuple[str, list[Language]] | None:
        both = dict(zip(LANGUAGES, map(_parameters, (octave, python)), strict=True))
        for name in PARAMETERS:
            ours, theirs = (both[side].get(name, math.nan) for side in LANGUAGES)
            if not math.isclose(ours, theirs, rel_tol=1e-15):
                changed = [
                    side
                    for side, found in both.items()
                    if found.get(name) != _as_shipped(found)[name]
                ]
                return (
                    f"sets {name} to {ours:g} in Octave and {theirs:g} in Python",
                    changed,
                )
        lines = zip_longest(octave.printed.splitlines(), python.printed.splitlines())
        for left, right in lines:
            if left != right:
                text = f"prints {left!r} in Octave where Python prints {right!r}"
                echoed = (
                    re.match(r"\w+ =", left or "")
                    and left not in python.printed.splitlines()
                )
                longer = octave.printed.count("\n") > python.printed.count("\n")
                if echoed and longer:
                    return f"{text}; is a semicolon missing?", ["octave"]
                return text, list(LANGUAGES)
        return None

    def line(self, call: Call, language: Language) -> str:
        return variant_line(call.arguments, language)


def lab_runs(rng: Generator, count: int) -> list[Arguments]:
    """Many seeds: half as the script stands, half with another N and prior."""
    runs: list[Arguments] = []
    for _ in range(count):
        runs.append({"seed": float(rng.integers(2**32))})
        if rng.random() < 0.5:
            N, s = float(rng.integers(5, 100)), round(rng.uniform(0.01, 1), 3)
            mu = float(rng.choice([0, 1, round(rng.random(), 2)]))
            runs[-1] |= {
                "N": N,
                "s": s,
                "mu": mu,
                "x0": 0.5,
                "gamma": 0.02 / N,
                "n": 300.0,
            }
    return runs


LAB_CHECK = LabCheck(
    name="lab",
    signature={},
    reference=lab_results,
    draw=lab_runs,
    cases=40,
    known=(
        (),
        (0, 20, 0.1, 0),
        (0, 20, 0.02, 0.75, 0.5, 0.001, 1000),
        (0, 20, inf, 0, 0.5, 0.001, 1000),
        (LOW_SEED, 20, 0.1, 0, 0.5, 0.001, 1000),  # N1 = 0
        (LOW_SEED, 20, 0.01, 0.5, 0.5, 0.001, 1000),
        (HIGH_SEED, 20, 0.1, 0, 0.5, 0.001, 1000),  # N0 = 0
        (HIGH_SEED, 5, 0.1, 0, 0.5, 0.004, 1000),  # 1 is a root, and not the MAP
        (HIGH_SEED, 20, 0.05, 0, 0.5, 0.001, 1000),  # a double root
        (0, 20, 0.1, 0, 0.5, 0.025, 50),  # too long a step
        (0, 20, 0.1, 0, 0.02, 0.01, 100),  # out above
        (0, 20, 0.1, 0, 0.95, 0.01, 100),  # out below
        (0, 20, 0.1, 0, 0.9, 0.001, 3),  # too few steps
        (0, 20, 0.1, 0, 0.5, 0.001, 90),  # just too few
    ),
    whole_example=(),
    column=True,
)
