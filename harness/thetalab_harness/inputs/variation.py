"""Vary the arguments of one call, without leaving their likely domain.

Shapes, classes and texts stay. So do zeros among real numbers, whole entries among
fractions, sorted order and symmetry, since each of those is often required.
"""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..bridge.values import Sparse, literal
from ..verify.check import Arguments
from .base import arrays_in, each_leaf, is_whole
from .constants import Constants
from .forms import Formed, is_vector

SHARE = 0.1  # of its size, by which a number may move


class Variation:
    """Draws arguments that are like those of one example."""

    def __init__(self, example: Arguments, constants: Constants) -> None:
        self.example = example
        self.thresholds = np.array(
            [sign * c for c in constants.thresholds for sign in (1, -1)]
        )
        self.lengths = {
            n for array in arrays_in(example) if array.ndim for n in array.shape
        }
        self._is_bold: bool | None = None

    def draw(self, rng: Generator) -> Arguments:
        """One variation."""
        if self._is_bold is None:
            # If care leaves nothing to vary, whole numbers may grow a little.
            self._is_bold, own = False, np.random.Generator(np.random.PCG64(0))
            original = literal(self.example, "octave")
            self._is_bold = all(
                literal(self.draw(own), "octave") == original for _ in range(8)
            )
        return each_leaf(self.example, lambda array: self._varied(array, rng))

    def _varied(self, original: Any, rng: Generator) -> Any:
        array = np.asarray(original)
        if not array.size:
            return original
        if array.dtype == bool:
            moved = array ^ (rng.random(array.shape) < 0.2)
        elif not is_whole(array):
            moved = self._real_numbers(array, rng)
            moved = np.where(np.round(array) == array, array, moved)
        elif is_vector(array) and rng.random() < 0.25:
            moved = self._whole_numbers(array, rng)
        elif isinstance(original, Sparse) or (
            isinstance(original, Formed) and original.form.is_real
        ):
            # A whole number is often the end of a range, as in a latitude of 90.
            ends = np.r_[array.flat, (1 - SHARE) * array.ravel()]
            moved = np.clip(self._real_numbers(array, rng), ends.min(), ends.max())
            moved = np.round(moved) if rng.random() < 0.2 else moved
        elif rng.random() < 0.3:
            return (
                original  # the others can then vary with a value that is surely valid
            )
        else:
            moved = self._whole_numbers(array, rng)
        result = original.copy()
        result[...] = _with_structure_of(array, np.asarray(moved))
        return result

    def _real_numbers(self, array: Any, rng: Generator) -> Any:
        moved = array * rng.uniform(1 - SHARE, 1 + SHARE, array.shape)
        if self.thresholds.size and rng.random() < 0.25:
            distances = abs(array[..., None] - self.thresholds)
            nearest = self.thresholds[distances.argmin(axis=-1)]
            moved = np.where(abs(nearest - array) <= SHARE * abs(array), nearest, moved)
        return moved

    def _whole_numbers(self, array: Any, rng: Generator) -> Any:
        if array.dtype.kind in "iu" and (abs(array + 0.0) >= 2**53).any():
            return array
        low, high = int(array.min()), int(array.max())
        if self._is_bold:
            high += 3
        elif not array.ndim:
            if (
                abs(low) <= 1 or low in self.lengths
            ):  # an option, or the size of an array
                return array
            # It grows only a little, since the time of a call may explode with it.
            room = max(1, int(abs(low) * SHARE))
            least = max(abs(low) - room, 2) if rng.random() < 0.5 else 2
            low, high = (least, low + room) if low > 0 else (low - room, -least)
        if array.dtype.kind in "iu":
            limits = np.iinfo(array.dtype)
            low, high = max(low, limits.min), min(high, limits.max)
        if (
            array.size > 1 and len(np.unique(array)) == array.size
        ):  # perhaps it must be so
            return low + rng.choice(high - low + 1, array.shape, replace=False)
        return rng.integers(low, high + 1, array.shape)


def _with_structure_of(original: Any, moved: Any) -> Any:
    """The moved array, sorted or symmetric or triangular if the original is."""
    if original.ndim != 2 or original.dtype == bool:
        return moved
    if len(original) == len(original.T) > 1:
        if not np.tril(original, -1).any():
            moved = np.triu(moved)
        if not np.triu(original, 1).any():
            moved = np.tril(moved)
        if np.array_equal(original, original.conj().T):
            return np.triu(moved) + np.triu(moved, 1).conj().T
        if original.dtype.kind != "u" and np.array_equal(original, -original.T):
            return np.triu(moved, 1) - np.triu(moved, 1).T
        return moved
    axis = 0 if len(original) > 1 else 1
    steps = np.diff(original + 0.0, axis=axis)
    if np.isrealobj(steps) and original.shape[axis] > 2 and steps.any():
        if (steps >= 0).all():
            return np.sort(moved, axis)
        if (steps <= 0).all():
            return np.flip(np.sort(moved, axis), axis)
    return moved
