"""The domain of each argument. Every check returns its arguments as doubles."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Doubles, broadcast


def as_doubles(caller: str, name: str, value: ArrayLike) -> Doubles:
    """Convert real numbers of any type, so that small integers cannot overflow."""
    if is_masked(value):
        raise ValueError(
            f"{caller}: {name} must have no masked elements: "
            "drop them with .compressed(), or replace them with .filled(value)"
        )
    array = np.asarray(value)
    if array.dtype == object and all(isinstance(item, int) for item in array.flat):
        # Beyond 64 bits, and perhaps beyond doubles.
        array = np.asarray(np.clip(array, -1e308, 1e308), dtype=float)
    if array.dtype.kind not in "biuf":
        kinds = {"c": "complex", "U": "text"}
        kind = kinds.get(array.dtype.kind, type(value).__name__)
        raise ValueError(f"{caller}: {name} must be real and numeric, not {kind}")
    return array.astype(np.float64, copy=False)[()]


def is_masked(value: object) -> bool:
    """Whether any element is masked. np.asarray would read what lies beneath."""
    if isinstance(value, Sequence) and not isinstance(value, str):
        return any(map(is_masked, value))
    return isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value)


def require(
    caller: str, name: str, value: Doubles, ok: NDArray[np.bool_], rule: str
) -> None:
    """Refuse the first element of value that is not ok."""
    if ok.all():
        return
    position = np.argmin(ok)
    bad = value.flat[position]
    text = f"{bad:.15g}"
    if float(text) != bad:
        text = f"{bad:.17g}"
    text = text.replace("inf", "Inf").replace("nan", "NaN")
    if value.size > 1:
        text += f" (at position {position})"
    raise ValueError(f"{caller}: {name} must be {rule}, not {text}")


def check_single(caller: str, **arguments: ArrayLike) -> None:
    """Refuse an array where one number is needed."""
    for name, value in arguments.items():
        if as_doubles(caller, name, value).ndim != 0:
            raise ValueError(f"{caller}: {name} must be a single number, not an array")


def check_vector(caller: str, name: str, value: ArrayLike) -> Doubles:
    """A list of numbers, perhaps empty."""
    value = as_doubles(caller, name, value)
    if sum(length > 1 for length in value.shape) > 1:
        raise ValueError(f"{caller}: {name} must be a vector, not a matrix")
    return value.reshape(-1)


def check_whole(
    caller: str, name: str, value: ArrayLike, low: float, high: float
) -> Doubles:
    """Whole numbers from low to high."""
    value = as_doubles(caller, name, value)
    ok = (value >= low) & (value <= high) & (value == np.floor(value))
    require(caller, name, value, ok, f"a whole number from {low:.10g} to {high:.10g}")
    return value


def check_tally(
    caller: str, name: str, value: ArrayLike, low: float
) -> tuple[Doubles, float]:
    """A vector of counts from low upwards, and their total."""
    most = 1e9
    value = check_whole(caller, name, check_vector(caller, name, value), low, most)
    total = check_whole(caller, f"the total of {name}", value.sum(), 0, most)
    return value, float(total)


def check_positive(caller: str, name: str, value: ArrayLike) -> Doubles:
    """Finite numbers above zero."""
    value = as_doubles(caller, name, value)
    require(caller, name, value, (value > 0) & (value < np.inf), "positive and finite")
    return value


def check_evidence(log_evidence: float) -> None:
    """An overflow anywhere in a model's formulas ends up in its evidence."""
    if not math.isfinite(log_evidence):
        raise ValueError("thetalab: the data or the prior overflow double precision")


def check_counts(caller: str, N0: ArrayLike, N1: ArrayLike) -> tuple[Doubles, Doubles]:
    """The numbers of zeros and of ones, stretched to one size."""
    most = 1e12
    N0 = check_whole(caller, "N0", N0, 0, most)
    N1 = check_whole(caller, "N1", N1, 0, most)
    N0, N1 = broadcast(caller, N0, N1)
    N = N0 + N1
    require(caller, "N0 + N1", N, N <= most, "at most 1e+12")
    return N0, N1


def check_prior(
    caller: str, s: ArrayLike, mu: ArrayLike, prefix: str = ""
) -> tuple[Doubles, Doubles]:
    """The variance and the centre of a prior."""
    s = as_doubles(caller, prefix + "s", s)
    ok = ((s >= 1e-12) & (s <= 1e12)) | (s == np.inf)
    require(caller, prefix + "s", s, ok, "a variance from 1e-12 to 1e+12, or Inf")
    mu = as_doubles(caller, prefix + "mu", mu)
    require(caller, prefix + "mu", mu, (mu >= 0) & (mu <= 1), "from 0 to 1")
    return s, mu


def check_model(
    caller: str, N0: ArrayLike, N1: ArrayLike, s: ArrayLike, mu: ArrayLike
) -> tuple[Doubles, ...]:
    """The counts and the prior, stretched to one size."""
    N0, N1 = check_counts(caller, N0, N1)
    s, mu = check_prior(caller, s, mu)
    return broadcast(caller, N0, N1, s, mu)


def check_ascent(
    caller: str,
    f1: Callable[..., object],
    x0: ArrayLike,
    gamma: ArrayLike,
    n: ArrayLike,
) -> tuple[Doubles, Doubles, int]:
    """The arguments of an ascent, with one start in x0 for each run."""
    if not callable(f1):
        raise ValueError(f"{caller}: f1 must be a function")
    x0 = as_doubles(caller, "x0", x0)
    gamma = as_doubles(caller, "gamma", gamma)
    ok = (gamma >= 0) & (gamma < np.inf)
    require(caller, "gamma", gamma, ok, "finite and at least 0")
    check_single(caller, n=n)
    n = check_whole(caller, "n", n, 0, 1e8)
    return broadcast(caller, x0, gamma)[0], gamma, int(n)
