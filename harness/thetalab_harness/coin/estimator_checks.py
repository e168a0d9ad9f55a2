"""The checks of the lab's estimators, its experiment and its risk."""

from collections.abc import Iterator
from math import inf
from typing import Any

import numpy as np
from numpy.random import Generator

from ..bridge.languages import Code
from ..verify.check import Arguments, Case
from . import reference
from .cases import refused
from .domains import COUNT, MODEL, SEED, UNIT, VARIANCE, Domain
from .draws import (
    centres,
    coin_counts,
    coin_points,
    coin_problems,
    in_arrays,
    magnitudes,
    mixture,
    one_by_one,
    variances,
)
from .function_check import FunctionCheck

MODELS = {name: domain.array for name, domain in MODEL.items()}

KNOWN_MODELS = (
    (14, 6, 0.1, 0),
    (13, 7, 0.01, 0.5),
    (14, 6, 0.1),  # mu by default
    (14, 6, inf, 0),
    (0, 5, 0.1, 0),  # 1 is a root too
    (0, 20, 0.05, 0),  # a double root
    (20, 0, 0.1, 0),  # a sloping end point
    (0, 20, 0.1, 0),
    (20, 0, 0.01, 0.5),  # 0 is a root too
    (0, 0, 0.1, 0),
    (0, 0, 0.1, 1),
    (0, 0, 0.1, 0.3),
    (0, 0, inf, 0.3),
    (7e11, 3e11, 1e-12, 0),
    (1e12, 0, 1e-12, 1),  # the prior and the data cancel to twelve digits
    (1e4, 0, 1e-4, 1),  # and where the series for log(1 + x) - x is weakest
    (0, 1e12, 1e12, 0),
)
GRID = ([[0], [3]], [[0, 2, 7]], [[0.1], [inf]], [[0, 0.5, 1]])  # columns by rows


def at_most_1e12(N0: Any, N1: Any, **_: Any) -> Any:
    return N0 + N1 <= 1e12


def too_many_trials(check: FunctionCheck) -> list[Case]:
    arguments = check.named(check.known[0]) | {"N0": 1e12, "N1": 1.0}
    return [refused(arguments, "N0", 1e12 + 1)]


def round_totals(check: FunctionCheck) -> Iterator[Arguments]:
    example = check.named(check.known[0])
    for N in COUNT.landmarks():
        yield example | {"N0": N - N * 3 // 10, "N1": N * 3 // 10}


def coin_check(name: str, cases: int, **changes: Any) -> FunctionCheck:
    """A function of the counts and the prior."""
    usual: dict[str, Any] = {
        "signature": MODELS,
        "reference": getattr(reference.coin, name, None),
        "draw": in_arrays(coin_problems),
        "known": (*KNOWN_MODELS, GRID),
        "small_integers": (100, 90, 2, 1),
        "defaults": {"mu": 0.0},
        "together": at_most_1e12,
        "extra": too_many_trials,
        "more_landmarks": round_totals,
    }
    return FunctionCheck(name=name, random_cases=cases, **usual | changes)


def posterior_check(name: str) -> FunctionCheck:
    return coin_check(
        name,
        3000,
        signature={"theta": Domain(usual=(0.001, 0.999)).array, **MODELS},
        draw=in_arrays(coin_points),
        known=[(0.25, *model) for model in (*KNOWN_MODELS[:4], GRID)]
        + [(theta, *GRID) for theta in (0, 1, -1)],
        small_integers=(0, 100, 0, 2, 1),
    )


def experiments(rng: Generator, count: int) -> Arguments:
    return {
        "seed": rng.integers(0, 2**32, count),
        "N": np.floor(mixture(rng, count, 20, magnitudes(rng, 0.5, 1e4, count))),
        "s": variances(rng, count),
        "mu": centres(rng, count),
    }


def keeps_random_state(_: FunctionCheck) -> list[Case]:
    """The result gets through only if the caller's random numbers are as they were."""
    call = "simulate({seed}, {N}, {s})"
    state = Code("rand('twister')", "str(np.random.get_state())")
    code = Code(
        "feval(@(old, result, new) merge(isequal(old, new), result, 'it moved rand'), "
        f"{state.octave}, {call}, {state.octave})",
        "(lambda old, result, new: result if old == new else 'it moved rand')"
        f"({state.python}, {call}, {state.python})",
    )
    return [Case({"seed": 99.0, "N": 20.0, "s": 0.1}, code, shrinkable=False)]


def risks(rng: Generator, count: int) -> Arguments:
    s, mu = variances(rng, count), centres(rng, count)
    matched = rng.random(count) < 0.4
    return {
        "N": np.floor(magnitudes(rng, 1, 12, count)),
        # Off any round number, where a tie could hang on the rounding of s N.
        "s": (s := np.where(s == 1e-12, 1.1e-12, s)),
        "mu": mu,
        "true_s": np.where(matched, s, variances(rng, count)),
        "true_mu": np.where(matched, mu, centres(rng, count)),
    }


def within_reach(N: float, true_s: float = 1, true_mu: float = 0, **_: float) -> bool:
    """For many trials, the reference is quick only if few outcomes are likely."""
    return N <= 500 or (true_s < 1e-11 and N * min(true_mu, 1 - true_mu) < 10)


def many_trials(check: FunctionCheck) -> Iterator[Arguments]:
    """A narrow truth makes few outcomes likely, which spares the reference's time."""
    for N in Domain(11, 1e4, whole=True).landmarks():
        yield check.named((N, 0.1, 0.25, 1e-12, 1 / N if N % 3 else 1 - 1 / N))
    yield check.named((100, 0.1, 0, 0.1, 0))


# The seeds below 3e6 whose first uniform is nearest to 0 and to 1: the prior's tails.
LOW_SEED, HIGH_SEED = 2756852, 585832

ESTIMATOR_CHECKS = (
    coin_check(
        "theta_ml",
        2000,
        signature={"N0": COUNT.array, "N1": COUNT.array},
        draw=in_arrays(coin_counts),
        known=((14, 6), (0, 0), (0, 5), (5, 0), (1e12, 0), (0, 1e12), GRID[:2]),
        small_integers=(100, 90),
        defaults={},
    ),
    coin_check("theta_map", 10_000),
    coin_check(
        "map_roots",
        200,
        signature=MODEL,
        draw=one_by_one(coin_problems),
        known=KNOWN_MODELS,
        column=True,
    ),
    coin_check("theta_lms", 500, reference=reference.integrals.theta_lms),
    posterior_check("log_posterior"),
    posterior_check("log_posterior_gradient"),
    coin_check("max_stable_step", 3000),
    FunctionCheck(
        name="simulate",
        signature={
            "seed": SEED,
            "N": Domain(0, 1e7, whole=True),
            "s": VARIANCE,
            "mu": UNIT,
        },
        reference=reference.coin.simulate,
        draw=one_by_one(experiments),
        random_cases=150,
        known=(
            (42, 20, 0.1, 0),
            (0, 20, 0.1),
            (2**32 - 1, 0, inf, 0),
            *((seed, 20, 0.001, mu) for seed in (LOW_SEED, HIGH_SEED) for mu in (0, 1)),
            (1, 1e7, 1e12, 0.5),
        ),
        small_integers=(7, 127, 2, 1),
        defaults={"mu": 0.0},
        extra=keeps_random_state,
    ),
    FunctionCheck(
        name="bayes_risk",
        signature={
            "N": Domain(1, 1e4, whole=True, reach=10),
            "s": VARIANCE,
            "mu": UNIT,
            "true_s": VARIANCE,
            "true_mu": UNIT,
        },
        reference=reference.integrals.bayes_risk,
        draw=one_by_one(risks),
        random_cases=90,
        more_landmarks=many_trials,
        together=within_reach,
        known=(
            (20, 0.1),
            (2, 0.1, 0.3, 0.02, 0.6),
            (5, 0.1, 0, 0.01, 0.5),
            (4, 0.1, 0.25),  # N1 / N is mu once
            (3, 0.1, 0.6, 0.5),
            (2, 0.25, 0.5),  # the prior just fails to move either end point
            (3, inf, 0.5),
            (400, 1e12, 0.3, 1e-6, 0.002),  # MAP and ML are the same double
        ),
        small_integers=(3, 2, 0, 4, 1),
        slow=lambda _: [(1e4, 0.1, 0, 1e-12, 0), (1e4, 0.01, 0.3, 0.1, 0.6)],
        defaults={"mu": 0.0, "true_s": "s", "true_mu": "mu"},
    ),
)
