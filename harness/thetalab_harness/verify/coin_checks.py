"""The checks of the lab's estimators, its experiment and its risk."""

from collections.abc import Iterator
from math import inf
from typing import Any

import numpy as np
from numpy.random import Generator

from .. import reference
from ..bridge.calls import Arguments, Call, Code
from .cases import refused
from .check import Case, Check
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


def too_many_trials(check: Check) -> list[Case]:
    arguments = check.named(check.known[0]) | {"N0": 1e12, "N1": 1.0}
    return [refused(check, arguments, "N0", 1e12 + 1)]


def round_totals(check: Check) -> Iterator[Arguments]:
    example = check.named(check.known[0])
    for N in COUNT.landmarks():
        yield example | {"N0": N - N * 3 // 10, "N1": N * 3 // 10}


def coin_check(name: str, cases: int, **changes: Any) -> Check:
    """A function of the counts and the prior."""
    usual: dict[str, Any] = {
        "signature": MODELS,
        "reference": getattr(reference, name),
        "draw": in_arrays(coin_problems),
        "known": (*KNOWN_MODELS, GRID),
        "whole_example": (100, 90, 2, 1),
        "defaults": {"mu": 0.0},
        "together": at_most_1e12,
        "extra": too_many_trials,
        "landmarks": round_totals,
    }
    return Check(name=name, cases=cases, **usual | changes)


def posterior_check(name: str) -> Check:
    return coin_check(
        name,
        3000,
        signature={"theta": Domain(usual=(0.001, 0.999)).array, **MODELS},
        draw=in_arrays(coin_points),
        known=[(0.25, *model) for model in (*KNOWN_MODELS[:4], GRID)]
        + [(theta, *GRID) for theta in (0, 1, -1)],
        whole_example=(0, 100, 0, 2, 1),
    )


def experiments(rng: Generator, count: int) -> Arguments:
    return {
        "seed": rng.integers(0, 2**32, count),
        "N": np.floor(mixture(rng, count, 20, magnitudes(rng, 0.5, 1e4, count))),
        "s": variances(rng, count),
        "mu": centres(rng, count),
    }


def keeps_random_state(_: Check) -> list[Case]:
    code = Code(
        "feval(@(before, experiment, after) double(isequal(before, after)), "
        "rand('twister'), simulate({seed}, 20, 0.1), rand('twister'))",
        "float((np.random.get_state()[1].tobytes(), simulate({seed}, 20, 0.1))[0] "
        "== np.random.get_state()[1].tobytes())",
    )
    promise = "leave the caller's random numbers as they were"
    return [Case(Call(code, {"seed": 99.0}), promise=promise, shrinkable=False)]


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


def many_trials(check: Check) -> Iterator[Arguments]:
    """A narrow truth makes few outcomes likely, which spares the reference's time."""
    for N in Domain(11, 1e4, whole=True).landmarks():
        yield check.named((N, 0.1, 0.25, 1e-12, 1 / N if N % 3 else 1 - 1 / N))
    yield check.named((100, 0.1, 0, 0.1, 0))


# The seeds below 3e6 whose first uniform is nearest to 0 and to 1: the prior's tails.
LOW_SEED, HIGH_SEED = 2756852, 585832

COIN_CHECKS = (
    coin_check(
        "theta_ml",
        2000,
        signature={"N0": COUNT.array, "N1": COUNT.array},
        draw=in_arrays(coin_counts),
        known=((14, 6), (0, 0), (0, 5), (5, 0), (1e12, 0), (0, 1e12), GRID[:2]),
        whole_example=(100, 90),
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
    coin_check("theta_lms", 500),
    posterior_check("log_posterior"),
    posterior_check("log_posterior_gradient"),
    coin_check("max_stable_step", 3000),
    Check(
        name="simulate",
        signature={
            "seed": SEED,
            "N": Domain(0, 1e7, whole=True),
            "s": VARIANCE,
            "mu": UNIT,
        },
        reference=reference.simulate,
        draw=one_by_one(experiments),
        cases=150,
        known=(
            (42, 20, 0.1, 0),
            (0, 20, 0.1),
            (2**32 - 1, 0, inf, 0),
            *((seed, 20, 0.001, mu) for seed in (LOW_SEED, HIGH_SEED) for mu in (0, 1)),
            (1, 1e7, 1e12, 0.5),
        ),
        whole_example=(7, 127, 2, 1),
        defaults={"mu": 0.0},
        extra=keeps_random_state,
    ),
    Check(
        name="bayes_risk",
        signature={
            "N": Domain(1, 1e4, whole=True, reach=10),
            "s": VARIANCE,
            "mu": UNIT,
            "true_s": VARIANCE,
            "true_mu": UNIT,
        },
        reference=reference.bayes_risk,
        draw=one_by_one(risks),
        cases=90,
        landmarks=many_trials,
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
        whole_example=(3, 2, 0, 4, 1),
        slow=lambda _: [(1e4, 0.1, 0, 1e-12, 0), (1e4, 0.01, 0.3, 0.1, 0.6)],
        defaults={"mu": 0.0, "true_s": "s", "true_mu": "mu"},
    ),
)
