"""An exact answer with its tolerance: the one place where a number is judged."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[np.float64]

EPS = float(np.finfo(float).eps)
FEW = 8 * EPS  # "a few rounding errors", enough for any order of the operations
UNDERFLOW = 1e-300  # below this, doubles begin to lose digits


class Expected:
    """What a result must be, element by element.

    It passes within `tolerance` of `value`, or of `other` where two answers are
    right, and never outside [low, high]. An infinite tolerance says that nothing is
    known, except that a value that is not finite must be met by one that is not.
    """

    def __init__(
        self,
        value: ArrayLike,
        tolerance: ArrayLike = 0.0,
        other: ArrayLike | None = None,
        low: float = -np.inf,
        high: float = np.inf,
    ) -> None:
        self.value: Any = np.asarray(value)
        if self.value.dtype.kind != "c":
            # Anything but numbers, such as a text, must simply be equal.
            numeric = self.value.dtype.kind in "biuf"
            self.value = self.value.astype(float if numeric else object, copy=False)
        self.tolerance = np.broadcast_to(np.asarray(tolerance, float), self.value.shape)
        self.other = None if other is None else np.asarray(other, dtype=float)
        self.low, self.high = low, high

    @np.errstate(all="ignore")
    def error(self, got: ArrayLike) -> Array:
        """The signed error in tolerances: beyond 1 either way is wrong."""
        if self.value.dtype == object:
            return np.where(self.value == np.asarray(got, object), 0, np.inf)
        got = np.asarray(got)
        error = self._distance(got, self.value)
        if self.other is not None:
            second = self._distance(got, self.other)
            error = np.where(abs(second) < abs(error), second, error)
        return np.where((got.real < self.low) | (got.real > self.high), np.inf, error)

    def fits(self, got: Any) -> bool:
        """Whether it is of the right kind and shape. Axes of length 1 do not count."""
        if self.value.dtype == object or not isinstance(got, np.ndarray):
            return type(got) is type(self.value.flat[0] if self.value.size else None)
        empty = got.size == self.value.size == 0
        return empty or got.squeeze().shape == self.value.squeeze().shape

    def accepts(self, got: ArrayLike) -> bool:
        return bool(np.all(abs(self.error(got)) <= 1))

    def __getitem__(self, index: Any) -> Expected:
        other = None if self.other is None else self.other[index]
        return Expected(
            self.value[index], self.tolerance[index], other, self.low, self.high
        )

    def widened(self, extra: ArrayLike) -> Expected:
        return Expected(self.value, self.tolerance + np.asarray(extra), self.other)

    def _distance(self, got: Array, value: Array) -> Array:
        error = got - value
        error = (abs(error) if error.dtype.kind == "c" else error) / self.tolerance
        if np.isfinite(error).all():
            return error
        same = (got == value) | (np.isnan(got) & np.isnan(value))
        unknown = np.isinf(self.tolerance) & (np.isfinite(value) | ~np.isfinite(got))
        return np.where(same | unknown, 0, np.where(np.isnan(error), np.inf, error))


type Fields = dict[str, Expected]


def elementwise(exact: Callable[..., Any], *arguments: ArrayLike) -> Array:
    """Apply a function of plain floats to arrays, and round what it gives."""
    arrays = np.broadcast_arrays(*(np.asarray(a, dtype=float) for a in arguments))
    results = map(exact, *(array.ravel().tolist() for array in arrays), strict=True)
    return np.fromiter(map(float, results), float).reshape(arrays[0].shape)
