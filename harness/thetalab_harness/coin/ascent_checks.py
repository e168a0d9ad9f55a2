"""The checks of the ascent, which climbs the lab's own f1."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from math import inf
from typing import Any

import numpy as np
from numpy.random import Generator

from ..bridge.languages import Code
from ..verify.check import Arguments, Case, Results
from ..verify.expected import Array, Expected
from .cases import refused
from .domains import ANY, MODEL, NOT_NEGATIVE, Domain
from .draws import Draw, magnitudes, mixture
from .function_check import FunctionCheck
from .reference.ascent import ascent_run, ascent_step, coin_gradient

# The ascent has no use for f. A wrong one that calls it gets a short decoy.
OBJECTIVE = Code(
    "@abs, @(x) {N1} ./ x - {N0} ./ (1 - x) - (x - {mu}) / {s}",
    "abs, lambda x: {N1} / x - {N0} / (1 - x) - (x - {mu}) / {s}",
)


@dataclass(kw_only=True, eq=False)
class AscentCheck(FunctionCheck):
    steps = "n"

    @property
    def domains(self) -> Mapping[str, Domain]:
        return {**self.signature, **MODEL}

    def code(self, arguments: Iterable[str], **special: Code) -> Code:
        rest = super().code(arguments, **special)
        return Code(
            *(
                r.replace("(", f"({f}, ", 1)
                for r, f in zip(rest, OBJECTIVE, strict=True)
            )
        )


@dataclass(kw_only=True, eq=False)
class IteratesCheck(AscentCheck):
    """Judges each iterate from the one before, since diverging runs part ways."""

    reference_needs_results = True

    def problem(self, arguments: Arguments, results: Results) -> Arguments:
        shape = (int(arguments["n"]) + 1, *self.shape(arguments))
        got = results.get("")
        if not isinstance(got, np.ndarray) or got.size != np.prod(shape):
            got = np.zeros(shape)  # the judge will refuse its form
        return arguments | {"got": got.real.reshape(shape).astype(float)}


def _joined(parts: list[Expected], shape: tuple[int, ...]) -> Expected:
    """One result from a part for each start."""
    return Expected(
        np.array([part.value for part in parts]).T.reshape(shape),
        np.array([part.tolerance for part in parts]).T.reshape(shape),
    )


def last_iterate(x0: Any, gamma: Any, n: float, **model: float) -> Expected:
    runs = np.broadcast(x0, gamma)
    f1 = coin_gradient(**model)
    return _joined([ascent_run(f1, float(x), float(g), n) for x, g in runs], runs.shape)


def every_iterate(
    x0: Any, gamma: Any, n: float, got: Array, **model: float
) -> Expected:
    f1 = coin_gradient(**model)
    columns = []
    runs = np.broadcast(x0, gamma)
    for (x, g), column in zip(runs, got.reshape(len(got), runs.size).T, strict=True):
        steps = ascent_step(f1, column[:-1], float(g))
        columns.append(Expected(np.r_[x, steps.value], np.r_[0, steps.tolerance]))
    return _joined(columns, got.shape)


def ascents(most_steps: int, most_starts: int) -> Draw:
    def draw(rng: Generator, count: int) -> list[Arguments]:
        calls = []
        while count > 0:
            starts = min(count, most_starts if rng.random() < 0.5 else 1)
            count -= starts
            N0, N1 = np.floor(magnitudes(rng, 0.5, rng.choice([50, 1e9]), 2))
            s = magnitudes(rng, 0.001, 10, 1)[0]

            # Steps from well below the stable limit to well above it.
            gamma = magnitudes(rng, 0.01, 10, starts) / (4 * (N0 + N1) + 1 / s)
            inside = rng.random(starts)
            x0 = mixture(rng, starts, inside, inside, inside, rng.normal(0, 2, starts))
            if starts == 1:
                x0, gamma = x0[0].item(), gamma[0].item()
            n = np.floor(magnitudes(rng, 1, most_steps, 1)[0])
            numbers = {"n": n, "N0": N0, "N1": N1, "s": s, "mu": rng.choice([0, 0.7])}
            calls.append(
                {"x0": x0, "gamma": gamma} | {k: float(v) for k, v in numbers.items()}
            )
        return calls

    return draw


def not_a_function(check: FunctionCheck) -> list[Case]:
    code = Code(f"{check.name}([], 1, 0, 1, 1)", f"{check.name}(None, 1, 0, 1, 1)")
    return [replace(refused({}, "f1"), code=code)]


def too_many_iterates(check: FunctionCheck) -> list[Case]:
    arguments = check.named(([0.5, 0.5], 0.01, 5e7 + 1, *LAB))
    return [*not_a_function(check), refused(arguments, "n", 1e8 + 2)]


def long_runs(most: float) -> Callable[[FunctionCheck], list[Arguments]]:
    """With steps so short that the last one still shows."""
    lengths = Domain(101, most, whole=True).landmarks()
    return lambda check: [check.named((0.5, 0.002 / n, n, *LAB)) for n in lengths]


LAB = (14, 6, 0.1, 0)
SINGLE = (
    (0.5, 0.01, 3, *LAB),
    (0.5, 0.01, 0, *LAB),
    (0.5, 0, 2, *LAB),
    *((x0, 0.01, 100, *LAB) for x0 in (0.5, 0.05, 0.95)),  # to each root of the cubic
    *((0.5, gamma, 100, *LAB) for gamma in (0.02, 0.05, 1)),  # each kind of failure
    (0.5, 1e100, 5, *LAB),  # overflow
    (0.5, 0.001, 50, 20, 0, inf, 0),  # out through the end point
)
STEPS = Domain(0, 1e8, whole=True, reach=100)

ITERATES_CHECK = IteratesCheck(
    name="ascent_iterates",
    signature={"x0": ANY.array, "gamma": NOT_NEGATIVE.array, "n": STEPS},
    reference=every_iterate,
    draw=ascents(100, most_starts=4),
    random_cases=150,
    known=(
        *SINGLE,
        (0.5, [0.01, 0.02], 0, *LAB),
        ([0.5, 0.05, 0.95], [0.01, 0.02, 1], 100, *LAB),
        (0, 0.01, 2, *LAB),  # from a pole
        (1, 0.01, 2, *LAB),
    ),
    small_integers=(3, 1, 2, 1, 2, 4, 0),
    more_landmarks=long_runs(1e4),
    slow=lambda _: [([0.5, 0.05], 0.05, 1e4, *LAB)],
    extra=too_many_iterates,
    column=True,
)

# The handout's five lines must pass. At a pole, plain Python raises an error.
ASCENT_CHECK = AscentCheck(
    name="mygradientascent",
    signature={"x0": ANY, "gamma": NOT_NEGATIVE, "n": STEPS},
    reference=last_iterate,
    draw=ascents(300, most_starts=1),
    random_cases=200,
    known=SINGLE,
    more_landmarks=long_runs(1e5),
    slow=lambda _: [(0.5, 1e-9, 1e6, *LAB)],
    together=lambda x0, **_: x0 not in (0, 1),
    exact_forms=False,
)
