"""The check of the two lab scripts: their variables and their text."""

import math
import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import cycle, zip_longest
from math import inf

import numpy as np
from numpy.random import Generator

from ..bridge.calls import Call, Reply, Script
from ..bridge.languages import LANGUAGES, SUFFIX, Language
from ..bridge.values import as_typed, literal
from ..verify.check import Arguments, Case, Flaw, Judgement, Results
from . import reference
from .domains import ANY, NOT_NEGATIVE, SEED, UNIT, VARIANCE, Domain
from .estimator_checks import HIGH_SEED, LOW_SEED
from .function_check import FunctionCheck
from .lab_text import ADVICE, ALWAYS_PRINTED, CLOSE_ENOUGH, misprint, unjudged_lines
from .mistakes import WrongAnswer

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

F_POINTS = (0.25, 0.625)  # where f and f1 are tried
MOST_ELEMENTS = 1000  # in a variable that comes back


def lab_script(arguments: Arguments, language: Language) -> Script:
    parameters = {name: as_typed(arguments.get(name)) for name in PARAMETERS}
    probes = dict.fromkeys(("f", "f1"), F_POINTS)
    return Script(f"lab{SUFFIX[language]}", parameters, probes, MOST_ELEMENTS)


def parameters_of(results: Results) -> Arguments:
    """As the script first set them, as far as they make sense."""
    found = {name: np.asarray(results.get(f"initial_{name}")) for name in PARAMETERS}
    return {
        name: float(value.item())
        for name, value in found.items()
        if value.size == 1
        and value.dtype.kind in "fiu"
        and PARAMETERS[name].allows(value)
    }


def summary_of(reply: Reply) -> Arguments:
    """A run's parameters and results. A stray iterate is no estimate."""
    variables = reply.outputs[0] if reply.outputs else {}
    found = {
        name: as_typed(variables[name].squeeze().tolist())
        for name in (*PARAMETERS, *RESULTS, "f", "f1")
        if isinstance(variables.get(name), np.ndarray)
    }
    last, target = (found.get(name, np.nan) for name in ("theta_ascent", "theta_MAP"))
    arrived = np.all(abs(np.subtract(last, target)) < CLOSE_ENOUGH)
    return found if arrived else found | {"theta_ascent": None}


def _as_shipped(parameters: Arguments) -> Arguments:
    N = parameters.get("N", 20)
    following = {"repeats": min(1000, math.ceil(1e6 / N)), "gamma": 0.02 / N}
    return {"seed": 42, "N": 20, "s": 0.1, "mu": 0, "x0": 0.5, "n": 1000} | following


@dataclass(kw_only=True, eq=False)
class LabCheck(FunctionCheck):
    """An instructor may change the parameters, so we read them from the run."""

    reference_needs_results = True

    @property
    def domains(self) -> Mapping[str, Domain]:
        return PARAMETERS

    def call(self, case: Case, language: Language) -> Call | Script:
        return lab_script(case.arguments, language)

    def problem(self, arguments: Arguments, results: Results) -> Arguments:
        parameters = parameters_of(results) | arguments
        return _as_shipped(parameters) | parameters | {"points": F_POINTS}

    def results(self, replies: Mapping[Language, Reply]) -> Mapping[Language, Results]:
        """f is known only up to a constant, so its rise is what counts."""
        return {
            side: {**found, "f": np.diff(found["f"].ravel())}
            if isinstance(found.get("f"), np.ndarray)
            else found
            for side, found in super().results(replies).items()
        }

    def wrong_answer(
        self, failure: Judgement, side: Language, path: str
    ) -> WrongAnswer:
        answer, right = (
            super().wrong_answer(failure, side, path),
            failure.expected[side],
        )
        counts = {count: float(right[count].value) for count in ("N0", "N1")}
        return replace(answer, arguments={**answer.arguments, **counts})

    def text_flaw(self, judgement: Judgement, side: Language) -> Flaw | None:
        return misprint(judgement.replies[side].printed, self._numbers(judgement, side))

    def _numbers(self, judgement: Judgement, side: Language) -> dict[str, list[float]]:
        results = judgement.results[side]
        found = {**results, **self.problem(judgement.case.arguments, results)}
        names = [n for n in (*PARAMETERS, *RESULTS, *ADVICE.values()) if n in found]
        return {name: np.ravel(found[name]).real.tolist() for name in names}

    def compare_sides(self, judgement: Judgement) -> None:
        texts = [judgement.replies[side].printed for side in LANGUAGES]
        judgement.flaws = _other_parameters(judgement.results) or _other_text(*texts)
        judged = [
            x for each in self._numbers(judgement, "octave").values() for x in each
        ]
        lines = (
            f"the lab's line {line!r}" for line in unjudged_lines(texts[0], judged)
        )
        judgement.notes = ["the lab's wording", *lines]

    def reproduction(self, case: Case, language: Language) -> str:
        words = ["thetalab", "lab", "--json", "--language", language]
        for name, value in case.arguments.items():
            words += [f"--{name}", literal(value, "octave")]
        return shlex.join(words + self.plan.folder_options(language))


def _other_parameters(results: Mapping[Language, Results]) -> dict[Language, Flaw]:
    """The side that is no longer as shipped is the one that was changed."""
    both = {side: parameters_of(found) for side, found in results.items()}
    for name in both["octave"] | both["python"]:
        ours, theirs = (both[side].get(name, math.nan) for side in LANGUAGES)
        if not math.isclose(ours, theirs, rel_tol=1e-15):
            text = f"sets {name} to {ours:g} in Octave and {theirs:g} in Python"
            sides = [s for s, p in both.items() if p.get(name) != _as_shipped(p)[name]]
            return dict.fromkeys(
                sides, Flaw("text", name, 0, text, mutual=len(sides) > 1)
            )
    return {}


def _other_text(octave: str, python: str) -> dict[Language, Flaw]:
    for lines in zip_longest(octave.splitlines(), python.splitlines(), fillvalue=""):
        if lines[0] != lines[1]:
            text = "prints {!r} in Octave where Python prints {!r}".format(*lines)
            echo = re.match(r"(\w+) =", lines[0])
            longer = octave.count("\n") > python.count("\n")
            if echo and longer and lines[0] not in python.splitlines():
                text += "; is a semicolon missing?"
                return {"octave": Flaw("text", echo[1], 0, text, echoed=True)}
            return {
                side: Flaw("text", detail=text, line=line, mutual=True)
                for side, line in zip(LANGUAGES, lines, strict=True)
            }
    return {}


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


def lab_landmarks(check: FunctionCheck) -> Iterator[Arguments]:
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
    reference=reference.lab.lab,
    draw=lab_runs,
    random_cases=30,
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
    more_landmarks=lab_landmarks,
    exact_forms=False,
)
