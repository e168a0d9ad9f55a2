"""Lay the two results beside each other, as arrays and texts under the same paths."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..bridge.values import Opaque, Value
from ..verify.expected import Expected

ALLOWANCES = ("transposed", "zero-based")
SINGLE_RTOL = 1e-5  # where Octave itself works in single precision


class Leaf(NamedTuple):
    path: str
    octave: Any  # None where a side has nothing
    python: Any


def leaves(path: str, octave: Value, python: Value) -> Iterator[Leaf]:
    """Octave's value leads, as Python has several ways to write each of its kinds."""
    if python is None and isinstance(octave, np.ndarray) and not octave.size:
        python = np.zeros(0)
    listed = isinstance(python, (list, tuple))
    if isinstance(octave, dict) and isinstance(python, dict):
        for key in octave | python:
            if key in octave and key in python:
                yield from leaves(f"{path}.{key}", octave[key], python[key])
            else:
                yield Leaf(
                    f"{path}.{key}", _kind(octave.get(key)), _kind(python.get(key))
                )
    elif isinstance(octave, (list, tuple)):
        if isinstance(python, np.ndarray) and python.ndim:
            python, listed = list(map(np.asarray, python)), True
        items = (
            python if listed and (len(python) == 1 or len(octave) != 1) else [python]
        )
        if len(items) != len(octave):
            yield Leaf(path, _kind(octave), _kind(python))
        for k, pair in enumerate(
            zip(octave, items, strict=True) if len(items) == len(octave) else (), 1
        ):
            yield from leaves(f"{path}{{{k}}}", *pair)
    elif listed and isinstance(octave, np.ndarray):
        yield Leaf(path, octave, _stacked(python))
    elif listed and len(python) == 1:
        yield from leaves(path, octave, python[0])
    else:
        yield Leaf(path, _kind(octave), _kind(python))


def _kind(value: Value) -> Any:
    """A list or a record that has no counterpart is judged by what it is."""
    if isinstance(value, (list, tuple, dict)):
        kind = "record" if isinstance(value, dict) else "list"
        return Opaque(f"{kind} of {len(value)}")
    return value


def _stacked(items: Sequence[Value]) -> Any:
    """Python's list of numbers, or of rows, as an array."""
    arrays = [_stacked(x) if isinstance(x, (list, tuple)) else x for x in items]
    if all(isinstance(array, np.ndarray) for array in arrays):
        arrays = [array.squeeze() for array in arrays]
        if len({array.shape for array in arrays}) <= 1:
            return np.array(arrays)
    return _kind(items)


def output_leaves(
    octave: Sequence[Value], python: Value, names: Sequence[str]
) -> Iterator[Leaf]:
    """A tuple is several outputs, unless it stands for Octave's one cell or array."""
    if len(octave) == 1:
        only = octave[0]
        items = (
            len(only)
            if isinstance(only, list)
            else np.size(only)
            if isinstance(only, np.ndarray)
            else 1
        )
        rows = len(only) if isinstance(only, np.ndarray) and only.ndim else 1
        several = isinstance(python, tuple) and len(python) not in (items, rows)
        given = list(python) if several else [python]
    elif isinstance(python, dict) and len(python) == len(octave):
        given = [
            python[key] for key in (names if set(names) == set(python) else python)
        ]
    elif (
        isinstance(python, np.ndarray)
        and python.shape[:1] == (len(octave),)
        and all(np.size(x) == 1 for x in octave)
    ):
        given = list(map(np.asarray, python))
    else:
        given = list(python) if isinstance(python, (tuple, list)) else [python]
    for k in range(max(len(octave), len(given))):
        path = f"out{k + 1}"
        if k < min(len(octave), len(given)):
            yield from leaves(path, octave[k], given[k])
        else:
            yield Leaf(
                path,
                *(
                    _kind(side[k]) if k < len(side) else None
                    for side in (octave, given)
                ),
            )


def largest(array: Any) -> float:
    """The size of its largest finite entry."""
    if not isinstance(array, np.ndarray):
        return 0.0
    sizes = abs(array) if array.dtype.kind in "fc" else abs(array.astype(float))
    size = sizes.max(initial=0)
    return float(size if size < np.inf else sizes[sizes < np.inf].max(initial=0))


def standard(octave: Any, rtol: float) -> Expected:
    if not isinstance(octave, np.ndarray):
        return Expected(octave)
    if octave.dtype in (np.float32, np.complex64):
        rtol = max(rtol, SINGLE_RTOL)
    return Expected(octave, rtol * largest(octave))


def agree(octave: Any, python: Any, rtol: float) -> bool:
    right = standard(octave, rtol)
    return right.fits(python) and right.accepts(np.reshape(python, right.value.shape))


def allowed_for(leaf: Leaf, allowances: Collection[str], rtol: float) -> Leaf:
    """With Python's value in the form, among those allowed, that agrees."""
    if not allowances or not isinstance(leaf.python, np.ndarray):
        return leaf
    forms = [leaf.python] + [leaf.python.T] * ("transposed" in allowances)
    if "zero-based" in allowances and np.array_equal(
        leaf.python, np.round(leaf.python + 0.0)
    ):
        forms += [np.asarray(form + 1) for form in forms]
    right = standard(leaf.octave, rtol)
    fitting = [form for form in forms if right.fits(form)] or forms
    return leaf._replace(
        python=next((f for f in fitting if agree(leaf.octave, f, rtol)), fitting[0])
    )
