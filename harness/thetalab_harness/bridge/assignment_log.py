"""The log of the assignments that Python made. drivers/harness_note.m is Octave's."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

MOST_ENTRIES = MOST_ELEMENTS = 2000

_entries: list[list[Any]] = []
_replaced: list[int] = []  # the site, once for each value that was replaced


def note(site: int, value: Any, replacements: Sequence[Any] | None = None) -> Any:
    """Log the value and return it, or else return the next of the replacements."""
    if replacements is not None:
        _replaced.append(site)
        if len(_replaced) > len(replacements):
            return value
        return _in_the_form_of(value, replacements[len(_replaced) - 1])
    if len(_entries) < MOST_ENTRIES:
        _entries.append([site, _numbers(value)])
    return value


def take() -> list[list[Any]]:
    """The log so far, which then starts again."""
    taken = list(_entries)
    _entries.clear()
    _replaced.clear()
    return taken


def _numbers(value: Any) -> Any:
    """A copy as an array, or an empty text for anything large or not numeric."""
    if isinstance(value, (int, float, complex, list, np.ndarray, np.generic)):
        with suppress(ValueError, TypeError):
            array = np.array(value)
            if array.dtype.kind in "biufc" and array.size <= MOST_ELEMENTS:
                return array
    return ""


def _in_the_form_of(value: Any, replacement: Any) -> Any:
    array = np.reshape(replacement, np.shape(value))
    if np.asarray(value).dtype.kind in "iu" and np.array_equal(array, array.round()):
        array = array.astype(int)
    return array if isinstance(value, np.ndarray) else array.tolist()
