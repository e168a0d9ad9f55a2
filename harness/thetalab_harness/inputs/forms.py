"""Arrays that remember the form in which Python is to get them.

Octave has only matrices. Python has numbers, lists and arrays with any number of axes,
and a port may need one of those.
"""

from collections.abc import Callable, Container
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from ..bridge.values import Sparse, StructArray, Value, octave_class
from .base import each_leaf, is_whole

NONE = -1  # in place of a number of axes: Python gets None for an empty matrix


class Form(NamedTuple):
    """How Python gets one array."""

    axes: int  # 0 for a number
    is_list: bool = False
    is_int: bool = False  # as long as its values are whole
    is_real: bool = False  # its whole values are known to stand for any real number
    is_guessed: bool = False  # the call was made in Octave, so Python's form is open


class Formed(np.ndarray[Any, Any]):
    """Doubles or logicals in Octave's shape, with their form in Python."""

    form = Form(0)

    def __array_finalize__(self, original: Any) -> None:
        self.form = getattr(original, "form", self.form)


def formed(array: Any, form: Form) -> Formed:
    """The array with this form. A single number has no axes."""
    array = np.asarray(array)
    result = (array.reshape(()) if array.size == 1 else array).view(Formed)
    result.form = form
    return result


def each_formed(value: Value, change: Callable[[Formed], Any]) -> Value:
    """The value with each of its formed arrays changed."""
    return each_leaf(value, lambda x: change(x) if isinstance(x, Formed) else x)


def formed_in(value: Value) -> list[Formed]:
    """The formed arrays within a value, in order."""
    found: list[Formed] = []
    each_formed(value, found.append)
    return found


def change_at(
    value: Value, places: Container[int], change: Callable[[Formed], Any]
) -> Value:
    """The value with the arrays at these places of `formed_in` changed."""
    counter = count()
    return each_formed(value, lambda a: change(a) if next(counter) in places else a)


def is_vector(array: Any) -> bool:
    """True for a row or a column of more than one element."""
    return array.ndim == 2 and min(array.shape) == 1


def in_python(array: Formed) -> Value:
    """The array in its form."""
    form, plain = array.form, np.asarray(array)
    if form.axes == NONE:
        return None
    if form.is_int and plain.dtype == float and is_whole(plain):
        plain = plain.astype(int)
    if form.axes == 0:
        return plain.item()
    if form.axes == 1:
        plain = plain.ravel()
    plain = plain.reshape(plain.shape + (1,) * (form.axes - plain.ndim))
    return plain.tolist() if form.is_list else plain


def from_octave_call(value: Value) -> Value:
    """An argument that Octave was given, in the form that most ports expect."""

    def with_form(array: Any) -> Any:
        if isinstance(array, Sparse):
            return array
        if octave_class(array):
            return array.reshape(()) if array.size == 1 else array
        if array.size == 1:
            return formed(array, Form(0, is_int=True, is_guessed=True))
        axes = 1 if array.ndim == 2 and min(array.shape) <= 1 else array.ndim
        return formed(array, Form(axes, is_guessed=True))

    return each_leaf(value, with_form)


def from_python_call(value: Value) -> Value:
    """An argument that Python was given, in Octave's shape.

    A vector becomes a column.
    """
    if value is None:
        return formed(np.zeros((0, 0)), Form(NONE))
    if isinstance(value, (str, Sparse)):
        return value
    if isinstance(value, dict):
        return {key: from_python_call(item) for key, item in value.items()}
    is_list = isinstance(value, (list, tuple))
    if is_list and not _is_numeric_table(value):
        items = [from_python_call(item) for item in value]
        fields = {tuple(item) if isinstance(item, dict) else () for item in items}
        return StructArray(items) if len(fields) == 1 and fields != {()} else items
    array = np.asarray(value)
    form = Form(array.ndim, is_list, is_int=array.dtype == int)
    if array.ndim == 1:
        array = array[:, None]
    if octave_class(array):
        return array
    return formed(array.astype(float) if form.is_int else array, form)


def _is_numeric_table(items: Any) -> bool:
    try:
        return np.array(items).dtype.kind in "biufc"
    except ValueError:  # its rows have unlike lengths
        return False
