"""Random problems: boundary ones, classroom ones, and ones of every magnitude."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from ..verify.check import Arguments
from ..verify.expected import Array

SINGLE_CALLS = 20  # of a batch; the other cases go into one call, as arrays


def magnitudes(rng: Generator, low: float, high: float, count: int) -> Array:
    """Uniform in the logarithm."""
    return np.clip(np.exp(rng.uniform(np.log(low), np.log(high), count)), low, high)


def mixture(rng: Generator, count: int, *options: ArrayLike) -> Array:
    """Each element from one of the options, at random."""
    doubles = [np.asarray(option, dtype=float) for option in options]
    return np.choose(rng.integers(len(options), size=count), doubles)


def centres(rng: Generator, count: int) -> Array:
    tiny = magnitudes(rng, 1e-16, 1, count)
    return mixture(rng, count, 0, 0, 1, 0.5, rng.random(count), tiny, 1 - tiny)


def variances(rng: Generator, count: int) -> Array:
    ends = rng.choice([1e-12, 1e12, np.inf], count)
    classroom = magnitudes(rng, 0.001, 10, count)
    return mixture(
        rng, count, ends, classroom, classroom, magnitudes(rng, 1e-12, 1e12, count)
    )


@np.errstate(all="ignore")
def coin_problems(rng: Generator, count: int) -> Arguments:
    def counts() -> Array:
        small, large = rng.integers(0, 50, count), magnitudes(rng, 1, 5e11, count)
        return np.floor(mixture(rng, count, 0, small % 3, small, small, large, large))

    N0, N1, mu = counts(), counts(), centres(rng, count)
    N0 = np.where(rng.random(count) < 0.05, 1e12 - N1, N0)
    mirror = rng.random(count) < 0.5
    N0, N1 = np.where(mirror, N1, N0), np.where(mirror, N0, N1)

    # The hard priors: as strong as the data, or nearly making a double root.
    balanced = magnitudes(rng, 0.01, 100, count) / (N0 + N1 + 1)
    nudge = rng.choice([-1, 0, 1], count) * magnitudes(rng, 1e-16, 0.1, count)
    double_root = np.where(N0 < N1, 1 - mu, mu) / (N0 + N1) * (1 + nudge)
    hard = np.clip(
        np.nan_to_num(mixture(rng, count, balanced, double_root)), 1e-12, 1e12
    )
    s = mixture(rng, count, variances(rng, count), hard)
    return {"N0": N0, "N1": N1, "s": s, "mu": mu}


def coin_counts(rng: Generator, count: int) -> Arguments:
    problems = coin_problems(rng, count)
    return {"N0": problems["N0"], "N1": problems["N1"]}


def coin_points(rng: Generator, count: int) -> Arguments:
    """Problems, each with a theta inside, at the ends of or outside [0, 1]."""
    inside, tiny = rng.random(count), magnitudes(rng, 1e-18, 1, count)
    odd = rng.choice([0, 1, -1, 2, np.inf, -np.inf, np.nan], count)
    outside = mixture(rng, count, -tiny, 1 + tiny, rng.normal(0, 10, count))
    theta = mixture(rng, count, inside, inside, tiny, 1 - tiny, odd, outside)
    return {"theta": theta, **coin_problems(rng, count)}


Columns = Callable[[Generator, int], Arguments]
Draw = Callable[[Generator, int], Sequence[Arguments]]


def _rows(columns: Arguments, count: int) -> list[Arguments]:
    return [
        {name: float(v[row]) for name, v in columns.items()} for row in range(count)
    ]


def one_by_one(draw: Columns) -> Draw:
    return lambda rng, count: _rows(draw(rng, count), count)


def in_arrays(draw: Columns) -> Draw:
    def calls(rng: Generator, count: int) -> list[Arguments]:
        columns = draw(rng, count)
        if count < SINGLE_CALLS + 2:
            return _rows(columns, count)
        rest = {name: values[SINGLE_CALLS:] for name, values in columns.items()}
        return [*_rows(columns, SINGLE_CALLS), rest]

    return calls
