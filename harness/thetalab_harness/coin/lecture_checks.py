"""The checks of the lecture's models."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from ..verify.check import Arguments, Case
from ..verify.expected import Array
from . import reference
from .cases import refused
from .domains import FINITE, NOT_NEGATIVE, POSITIVE, SMALLEST, Domain
from .draws import magnitudes, mixture
from .function_check import FunctionCheck

TALLY = Domain(0, 1e9, whole=True)
MILLION = 1_000_000

Sample = Callable[
    [Generator, int], Sequence[Any]
]  # arguments, for so many observations


def priors(rng: Generator, count: int) -> Array:
    classroom, any_size = (
        magnitudes(rng, 0.1, 20, count),
        magnitudes(rng, 1e-20, 1e15, count),
    )
    extreme = magnitudes(rng, 1e-150, 1e150, count)  # no result overflows yet
    return mixture(rng, count, 0.5, 1, classroom, classroom, any_size, extreme)


def tallies(rng: Generator, count: int) -> Array:
    """Counts that leave room under the limit on their total."""
    most = rng.choice([1, 3, 30, 0.9e9 / max(count, 1)])
    return np.floor(magnitudes(rng, 0.3, most, count))


def binomial(rng: Generator, _: int) -> Sequence[Any]:
    successes, failures = tallies(rng, 2)
    return successes, successes + failures, *priors(rng, 2)


def geometric(rng: Generator, n: int) -> Sequence[Any]:
    return 1 + tallies(rng, n), *priors(rng, 2)


def multinomial(rng: Generator, n: int) -> Sequence[Any]:
    classes = min(n + 2, int(rng.integers(2, 8)) if n < MILLION else 1000)
    return tallies(rng, classes), priors(rng, classes)


def poisson(rng: Generator, n: int) -> Sequence[Any]:
    return tallies(rng, n), *priors(rng, 2)


def exponential(rng: Generator, n: int) -> Sequence[Any]:
    return rng.exponential(magnitudes(rng, 1e-9, 1e9, 1), n), *priors(rng, 2)


def gaussian(rng: Generator, n: int) -> Sequence[Any]:
    centre = rng.choice([0, -3, 100, 1e9, -1e12])
    noise, prior = priors(rng, 2)
    x = rng.normal(centre, noise**0.5, n)
    return x, noise, rng.choice([0, rng.normal(centre, 3)]), prior


def uniform(rng: Generator, n: int) -> Sequence[Any]:
    gap = magnitudes(rng, 1e-16, 1, 1)[0]
    top = rng.choice([1 - rng.random(), 1 - gap / 2, gap, gap**10])
    return (top * np.r_[1, 1 - rng.random(n)][:n],)


def lecture_check(
    name: str, sample: Sample, signature: dict[str, Domain], **details: Any
) -> FunctionCheck:
    def draw(rng: Generator, count: int) -> list[Arguments]:
        sizes = np.floor(
            mixture(
                rng, count, rng.integers(0, 5, count), magnitudes(rng, 1, 100, count)
            )
        )
        return [check.named(sample(rng, int(size))) for size in sizes]

    check = FunctionCheck(
        name=name,
        signature=signature,
        reference=getattr(reference.lecture, name),
        draw=draw,
        random_cases=100,
        slow=lambda rng: [sample(rng, MILLION)],
        **details,
    )
    return check


def total_at_most_1e9(**arguments: Any) -> bool:
    return bool(np.sum(next(iter(arguments.values()))) <= 1e9)


def tally_cases(check: FunctionCheck) -> list[Case]:
    example = check.named(check.known[0])
    data = next(iter(example))
    counts = np.r_[1e9, np.ones(len(example[data]) - 1)]
    return [refused(example | {data: counts}, data, counts.sum())]


def unlike_lengths(check: FunctionCheck) -> list[Case]:
    pairs: Any = (([1, 2], [1, 1, 1]), ([1, 2, 3], [1, 1]), ([1], [1]), ([], []))
    cases = [refused(check.named(pair), "alpha") for pair in pairs]
    return [*cases, *tally_cases(check)]


def overflowing(*values: Any) -> Callable[[FunctionCheck], list[Case]]:
    return lambda check: [refused(check.named(values), "prior")]


BETA = {"a": POSITIVE, "b": POSITIVE}
GAMMA = {"shape": POSITIVE, "rate": POSITIVE}

LECTURE_CHECKS = (
    lecture_check(
        "beta_binomial",
        binomial,
        {"k": TALLY, "n": TALLY, **BETA},
        known=(
            (3, 10, 2, 5),
            *((k, 10, 0.5, 0.5) for k in (0, 10)),
            *(
                (0, 0, a, b)
                for a, b in ((1, 1), (0.5, 0.5), (1, 0.5), (0.5, 1), (2, 3))
            ),
            (1, 2, 1e-20, 3e-20),
            (1e9, 1e9, 1, 1),
            *((3, 10, a, a) for a in (SMALLEST, 99, 1e12, 1e17, 8e307)),
            *((3e8, 1e9, 3 * a, 7 * a) for a in (1, 1e8, 1e307)),
            *((k, 10, SMALLEST, 1e308) for k in (0, 3)),
        ),
        small_integers=(90, 127, 100, 2),
        together=lambda k, n, **_: k <= n,
        extra=lambda check: [
            refused(check.named((3, 2, 1, 1)), "k", 3),
            *overflowing(1, 2, 1e308, 1e308)(check),
        ],
    ),
    lecture_check(
        "beta_geometric",
        geometric,
        {"x": Domain(1, 1e9, whole=True).vector, **BETA},
        known=(
            ([3, 1], 2, 5),
            ([], 2, 3),
            ([1, 1, 1], 0.5, 0.5),
            ([1e9], 1, 1),
            ([3, 1], 1e17, 1e17),
            ([1e9], 1e299, 1e308),
        ),
        small_integers=([100, 90], 100, 2),
        together=total_at_most_1e9,
        extra=tally_cases,
    ),
    lecture_check(
        "dirichlet_multinomial",
        multinomial,
        {"counts": TALLY.vector, "alpha": POSITIVE.vector},
        known=(
            ([1, 2, 5], [2, 1, 3]),
            ([0, 2, 5], [0.5, 0.5, 0.5]),
            *(([0, 0, 0], [0.5, 1, last]) for last in (0.5, 1, 2)),
            ([1e9, 0], [1, 1e-3]),
            ([2e8, 3e8, 5e8], [2e307, 3e307, 5e307]),
            (np.r_[1e9, np.zeros(999)], np.r_[1e16, np.ones(999)]),
        ),
        small_integers=([100, 90], [100, 2]),
        together=lambda counts, alpha: (
            len(counts) == len(alpha) > 1 and sum(counts) <= 1e9
        ),
        extra=unlike_lengths,
    ),
    lecture_check(
        "gamma_poisson",
        poisson,
        {"x": TALLY.vector, **GAMMA},
        known=(
            ([6, 2, 2, 1], 10, 2),
            ([], 2, 3),
            ([0, 0, 0], 0.5, 1),
            ([1e9], 1, 1),
            ([6, 2], 4e17, 1e17),
            ([1e9], 1e308, 1e299),
            ([5e8, 5e8], 5e8, 1),
            ([0], SMALLEST, 1e308),
            ([3], 2, SMALLEST),
        ),
        small_integers=([127, 90], 100, 2),
        together=total_at_most_1e9,
        extra=tally_cases,
    ),
    lecture_check(
        "gamma_exponential",
        exponential,
        {"x": NOT_NEGATIVE.vector, **GAMMA},
        known=(
            ([0.5, 2.5], 3, 2),
            ([], 0.5, 3),
            ([0, 0], 1, 1),
            ([1], 1e-20, 1),
            ([0.5, 2.5], 1e17, 1e17),
            ([0.5, 2.5], 1e308, 1e308),
            ([0], 1, SMALLEST),
            ([1e308], SMALLEST, SMALLEST),
        ),
        small_integers=([100, 90], 127, 2),
        extra=overflowing([1e308, 1e308], 1, 1),
    ),
    lecture_check(
        "gaussian_gaussian",
        gaussian,
        {
            "x": FINITE.vector,
            "noise_variance": POSITIVE,
            "prior_mean": FINITE,
            "prior_variance": POSITIVE,
        },
        known=(
            ([1, -2, 4], 2, 3, 5),
            ([98], 80, 110, 120),
            ([], 2, 3, 5),
            ([1e9 + 0.1, 1e9 + 0.2, 1e9 + 0.4], 0.01, 1e9, 0.01),
            ([1e-162, 3e-162, -2e-162], SMALLEST, 5e-162, SMALLEST),
            ([1e308, 1e308, 1e308], SMALLEST, 1e308, 1),
            ([1e155, -1e155], 1e308, 1e155, 1.7e308),
        ),
        small_integers=([100, -90], 100, 3, 90),
        extra=overflowing([1e200], 1, 0, 1),
    ),
    lecture_check(
        "uniform_uniform",
        uniform,
        {"x": Domain(SMALLEST, 1).vector},
        known=(
            *(([0.5] + [0.25] * others,) for others in range(5)),
            ([],),
            ([1, 0.5],),
            ([1 - 1e-12],),
            ([1 - 9e-5],),  # the widest posterior that counts as flat
            ([1e-300] * 5,),
            ([SMALLEST] * 2,),
        ),
        small_integers=([1, 1],),
    ),
)
