"""What every source of arguments offers, and helpers for the values that they give."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.random import Generator

from ..bridge.languages import Language
from ..bridge.values import Int64, Sparse, Value, as_typed, octave_class
from ..verify.check import Arguments


class Inputs:
    """A source of arguments. This one gives none, which suits a script."""

    varies = True
    may_repeat = False  # whether it may have fewer distinct cases than are wanted
    written_for: Language = "octave"  # whose order of axes the arguments have
    sizes: Collection[str] = ()  # the arguments that are sizes of others
    free_sizes: Sequence[str] = ()  # the sizes for which no range was declared
    sparse_class = "csr_array"  # of SciPy

    def draw(self, rng: Generator, number: int) -> Arguments:
        """The arguments of the case with this number."""
        return {}

    def usual_count(self, default: int) -> int:
        """How many cases to run if the user does not say."""
        return default

    def may_be_refused(self, number: int) -> bool:
        """Whether the case with this number may lie outside the reference's domain."""
        return False

    def with_sizes(
        self, sizes: Mapping[str, int], style: str, rng: Generator, most: int
    ) -> Arguments | None:
        """Arguments with these free sizes, unless they would exceed `most` elements."""
        return None

    def with_empty_texts(self, rng: Generator) -> Iterator[Arguments]:
        """Arguments in which one text is empty."""
        return iter(())

    def beyond_usual_ranges(self, rng: Generator) -> Iterator[Arguments]:
        """Arguments at the code's thresholds, where no declared range forbids those."""
        return iter(())

    def given(self, name: str, value: Value, language: Language) -> Value:
        """The argument as this language gets it."""
        return value

    def is_real(self, name: str) -> bool | None:
        """Whether an argument is any real number, or None if only its values tell."""
        return None

    def is_a_range(self, name: str) -> bool:
        """Whether a whole number may take any value between two of its values."""
        return False

    def kept_in_range(self, name: str, value: Any, step: Any) -> Any:
        """The value plus a tiny step, as far as the argument allows that."""
        return value + step

    def unit(self, name: str) -> float:
        """The size that a tiny step from 0 is a share of."""
        return 1.0

    def smaller(self, arguments: Arguments) -> Iterator[Arguments]:
        """Arguments of smaller sizes, the smallest first."""
        return iter(())

    def allows(self, arguments: Arguments) -> bool:
        """Whether a failing case may be shrunk to these arguments."""
        return False

    def advice(self) -> list[str]:
        """Notes for the end of a report."""
        return []

    def python_type(self, value: Any) -> Any:
        """A number or array of ours, as the type that a port expects."""
        if isinstance(value, Sparse):
            import scipy.sparse

            return getattr(scipy.sparse, self.sparse_class)(np.asarray(value))
        value = np.asarray(value) if isinstance(value, Int64) else value
        return value[()] if isinstance(value, np.ndarray) and not value.ndim else value


def each_leaf(value: Value, change: Callable[[Any], Any]) -> Value:
    """The value with each of its numbers and arrays changed."""
    if isinstance(value, (np.ndarray, int, float, complex, np.number)):
        return change(value)
    if isinstance(value, dict):
        return {key: each_leaf(item, change) for key, item in value.items()}
    if isinstance(value, list) or type(value) is tuple:
        return type(value)(each_leaf(item, change) for item in value)
    return value


def with_axis_moved(value: Value, source: int, destination: int) -> Value:
    """The value with that move made in each array or nested list of three axes."""

    def moved(array: Any) -> Any:
        return (
            np.moveaxis(array, source, destination).copy()
            if np.ndim(array) == 3
            else array
        )

    with suppress(ValueError):  # its rows have unlike lengths
        if isinstance(value, list) and np.ndim(value) == 3:
            return moved(np.array(value)).tolist()
    return each_leaf(value, moved)


def arrays_in(value: Value) -> list[Any]:
    """All the numbers and arrays within a value, as arrays."""
    found: list[Any] = []
    each_leaf(value, lambda number: found.append(np.asarray(number)))
    return found


def count_elements(value: Value) -> int:
    """How many numbers a value holds."""
    return sum(array.size for array in arrays_in(value))


def is_whole(array: Any) -> bool:
    """True if all its entries are whole numbers that a double holds exactly."""
    return not np.iscomplexobj(array) and bool(
        np.all((abs(array) < 2**53) & (np.floor(array) == array))
    )


def from_octave(value: Value) -> Value:
    """As a port expects it: a vector is 1-D, and one whole number is an int."""

    def plain(array: Any) -> Any:
        if isinstance(array, Sparse):
            return array
        if np.size(array) == 1:
            is_double = not octave_class(array)
            return (
                as_typed(np.ravel(array)[0].item()) if is_double else array.reshape(())
            )
        return array.ravel() if array.ndim == 2 and min(array.shape) <= 1 else array

    return each_leaf(value, plain)
