"""The check of the two lab scripts: their variables and their text."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import cycle, zip_longest
from math import inf
from typing import Any

import numpy as np
from numpy.random import Generator

from .. import reference
from ..bridge.calls import Arguments, Call, Code, Outcome, literal
from ..bridge.lab import F_POINTS, LAB
from ..bridge.sources import LANGUAGES, Language
from ..reference.mistakes import WrongAnswer
from .check import Check, Misprint
from .coin_checks import HIGH_SEED, LOW_SEED
from .domains import ANY, NOT_NEGATIVE, SEED, UNIT, VARIANCE, Domain
from .lab_text import ADVICE, ALWAYS_PRINTED, misprint, unjudged_lines

PARAMETERS = {
    "seed": SEED,
    "N": Domain(1, 1e7, whole=True, reach=1e6),
    "s": VARIANCE,
    "mu": UNIT,
    "repeats": Domain(1, 1e6, whole=True, reach=100),
    "x0": ANY,
    "gamma": NOT_NEGATIVE,
    "n": Domain(0, 1e8, whole=True, reach=1e4),
}
RESULTS = (*ALWAYS_PRINTED, "theta_ascent", "gamma_limit")


def _parameters(outcome: Outcome) -> Arguments:
    """The parameters that the script set, as far as they make sense."""
    found = {name: outcome.values.get(name, np.zeros(0)) for name in PARAMETERS}
    return {
        name: value.item()
        for name, value in found.items()
        if value.size == 1 and PARAMETERS[name].allows(value)
    }


def _as_shipped(parameters: Arguments) -> Arguments:
    N = parameters.get("N", 20)
    following = {"repeats": min(1000, math.ceil(1e6 / N)), "gamma": 0.02 / N}
    return {"seed": 42, "N": 20, "s": 0.1, "mu": 0, "x0": 0.5, "n": 1000} | following


@dataclass(frozen=True, kw_only=True, eq=False)
class LabCheck(Check):
    """An instructor may change the parameters, so we read them from the run."""

    follows_outcome = True

    @property
    def domains(self) -> Mapping[str, Domain]:
        return PARAMETERS

    def call(self, arguments: Arguments, **special: Code) -> Call:
        return Call(LAB, arguments)

    def problem(self, arguments: Arguments, outcome: Outcome) -> Arguments:
        # A section that the instructor added may have changed one after its use.
        parameters = _parameters(outcome) | arguments
        return _as_shipped(parameters) | parameters | {"points": F_POINTS}

    def results(self, outcome: Outcome) -> Mapping[str, Any]:
        if "f" not in outcome.values:
            return outcome.values
        return outcome.values | {"f": np.diff(outcome.values["f"].ravel())}

    def wrong_answer(self, problem: Arguments, name: str, got: Any) -> WrongAnswer:
        right = self.solve(problem)
        counts = {count: float(right[count].value) for count in ("N0", "N1")}
        return super().wrong_answer(problem | counts, name, got)

    def misprint(self, call: Call, outcome: Outcome) -> Misprint | None:
        return misprint(outcome.printed, self._variables(call, outcome))

    def unjudged(self, call: Call, outcome: Outcome) -> list[str]:
        judged = self._variables(call, outcome).values()
        lines = unjudged_lines(outcome.printed, [x for each in judged for x in each])
        return ["the lab's wording", *(f"the lab's line {line!r}" for line in lines)]

    def _variables(self, call: Call, outcome: Outcome) -> dict[str, list[float]]:
        found = outcome.values | self.problem(call.arguments, outcome)
        names = (*PARAMETERS, *RESULTS, *ADVICE)
        return {name: np.ravel(found[name]).tolist() for name in names if name in found}

    def disagreement(
        self, octave: Outcome, python: Outcome
    ) -> dict[Language, Misprint]:
        both = dict(zip(LANGUAGES, map(_parameters, (octave, python)), strict=True))
        for name in PARAMETERS:
            ours, theirs = (both[side].get(name, math.nan) for side in LANGUAGES)
            if name in both["octave"] | both["python"] and not math.isclose(
                ours, theirs, rel_tol=1e-15
            ):
                summary = f"sets {name} to {ours:g} in Octave and {theirs:g} in Python"
                return {
                    side: Misprint(summary, variable=name)
                    for side, found in both.items()
                    if found.get(name) != _as_shipped(found)[name]
                }
        lines = zip_longest(octave.printed.splitlines(), python.printed.splitlines())
        for left, right in lines:
            if left != right:
                text = f"prints {left!r} in Octave where Python prints {right!r}"
                echo = re.match(r"(\w+) =", left or "")
                longer = octave.printed.count("\n") > python.printed.count("\n")
                if echo and longer and left not in python.printed.splitlines():
                    text += "; is a semicolon missing?"
                    return {"octave": Misprint(text, echoed=echo[1])}
                return {
                    "octave": Misprint(text, printed=left or ""),
                    "python": Misprint(text, printed=right or ""),
                }
        return {}

    def command(self, call: Call, language: Language) -> list[str]:
        words = ["thetalab", "lab", "--json", "--language", language]
        for name, value in call.arguments.items():
            if value != _as_shipped(call.arguments)[name]:
                words += [f"--{name}", literal(value, "octave")]
        return words


def lab_runs(rng: Generator, count: int) -> list[Arguments]:
    """Many seeds: half as the script stands, half with another N and prior."""
    runs: list[Arguments] = []
    for _ in range(count):
        runs.append({"seed": float(rng.integers(2**32)), "repeats": 5.0})
        if rng.random() < 0.5:
            N, s = float(rng.integers(5, 100)), round(rng.uniform(0.01, 1), 3)
            mu = float(rng.choice([0, 1, round(rng.random(), 2)]))
            climb = {"x0": 0.5, "gamma": 0.02 / N, "n": 300.0}
            runs[-1] |= {"N": N, "s": s, "mu": mu} | climb
    return runs


def lab_landmarks(check: Check) -> Iterator[Arguments]:
    """A run takes long, so these move all the parameters at once."""
    marks = {name: domain.landmarks() for name, domain in PARAMETERS.items()}
    marks["s"].sort(key=lambda s: abs(math.log10(s)))  # with the roundest N
    rows = zip(*(cycle(marks[name]) for name in ("seed", "N", "mu", "repeats", "n")))  # noqa: B905
    for s, (seed, N, mu, repeats, n) in zip(marks["s"], rows, strict=False):
        gamma = 0.02 / (N + 1 / s)
        yield check.named((seed, N, s, mu, repeats if N < 1e4 else 1, 0.4, gamma, n))


LAB_CHECK = LabCheck(
    name="lab",
    signature={},
    reference=reference.lab,
    draw=lab_runs,
    cases=30,
    known=(
        (),
        (0, 20, 0.1, 0, 30),
        (0, 20, 0.02, 0.75, 5, 0.5, 0.001, 1000),
        (0, 20, inf, 0, 5, 0.5, 0.001, 1000),
        (LOW_SEED, 20, 0.1, 0, 1, 0.5, 0.001, 1000),  # N1 = 0
        (LOW_SEED, 20, 0.01, 0.5, 1, 0.5, 0.001, 1000),
        (LOW_SEED, 5, 0.1, 0.6, 1, 0.5, 0.001, 10),  # the prior just moves it off 0
        (HIGH_SEED, 20, 0.1, 0, 1, 0.5, 0.001, 1000),  # N0 = 0
        (HIGH_SEED, 5, 0.1, 0, 1, 0.5, 0.004, 1000),  # 1 is a root, and not the MAP
        (HIGH_SEED, 5, 0.1, 0.6, 1, 0.5, 0.004, 10),  # and the centre makes it the MAP
        (HIGH_SEED, 20, 0.05, 0, 1, 0.5, 0.001, 1000),  # a double root
        (0, 20, 0.1, 0, 1, 0.5, 0.025, 50),  # too long a step
        (0, 20, 0.02, 0.75, 1, 0.5, 0.025, 50),
        (0, 20, 0.1, 0, 1, 0.02, 0.01, 100),  # out above
        (0, 20, 0.1, 0, 1, 0.95, 0.01, 100),  # out below
        (0, 20, 0.1, 0, 1, 0.9, 0.001, 3),  # too few steps
        (0, 20, 0.1, 0, 1, 0.5, 0.001, 90),  # just too few
    ),
    landmarks=lab_landmarks,
    exact_forms=False,
)
