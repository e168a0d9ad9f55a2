"""Lay the two results beside each other, as arrays and texts under the same paths."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..bridge.languages import Language
from ..bridge.values import Opaque, Value


class Leaf(NamedTuple):
    """One array or text of each side. It is None where a side has nothing."""

    path: str  # such as out2.a{3}
    reference: Any
    candidate: Any


def pair_outputs(
    reference: Sequence[Value],
    candidate: Sequence[Value],
    languages: tuple[Language, Language],
    names: Sequence[str],
) -> Iterator[Leaf]:
    """Pair the outputs of two calls. Octave gives several, and Python gives one."""
    if languages == ("python", "octave"):
        return swapped(pair_outputs(candidate, reference, ("octave", "python"), names))
    if languages[0] == "python":
        [result] = reference
        reference = result if isinstance(result, tuple) else [result]
    if not reference:
        return iter(())
    if languages[1] == "python":
        candidate = _as_outputs(reference, candidate[0], names)
    return _pair_by_position(reference, candidate)


def swapped(pairs: Iterable[Leaf]) -> Iterator[Leaf]:
    """The same leaves, with the two sides exchanged."""
    return (Leaf(path, second, first) for path, first, second in pairs)


def output_of(path: str) -> str:
    """The output or variable to which a path belongs."""
    return re.split(r"[.{]", path)[0]


def is_opaque(value: Any) -> bool:
    """True for a result that cannot be compared, such as a function."""
    return isinstance(value, Opaque) and not value.kind.startswith(
        ("list of", "record of")
    )


def leaves(path: str, lead: Value, other: Value) -> Iterator[Leaf]:
    """Pair the parts of two values. If one is Octave's, it must be the first.

    The first value leads, as Python has several ways to write each of Octave's kinds.
    """
    if other is None and isinstance(lead, np.ndarray) and not lead.size:
        other = np.zeros(0)
    listed = isinstance(other, (list, tuple))
    if isinstance(lead, dict) and isinstance(other, dict):
        for key in lead | other:
            if key in lead and key in other:
                yield from leaves(f"{path}.{key}", lead[key], other[key])
            else:
                yield Leaf(f"{path}.{key}", _kind(lead.get(key)), _kind(other.get(key)))
    elif isinstance(lead, (list, tuple)):
        if isinstance(other, np.ndarray) and other.ndim:
            other, listed = list(map(np.asarray, other)), True
        items = other if listed and (len(other) == 1 or len(lead) != 1) else [other]
        if len(items) != len(lead):
            yield Leaf(path, _kind(lead), _kind(other))
        for k, pair in enumerate(
            zip(lead, items, strict=True) if len(items) == len(lead) else (), 1
        ):
            yield from leaves(f"{path}{{{k}}}", *pair)
    elif listed and isinstance(lead, np.ndarray):
        yield Leaf(path, lead, _stacked(other))
    elif listed and len(other) == 1:
        yield from leaves(path, lead, other[0])
    else:
        yield Leaf(path, _kind(lead), _kind(other))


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


def _as_outputs(
    lead: Sequence[Value], other: Value, names: Sequence[str]
) -> list[Value]:
    """A tuple is several outputs, unless it stands for Octave's one cell or array."""
    if len(lead) == 1:
        only = lead[0]
        items = (
            len(only)
            if isinstance(only, list)
            else np.size(only)
            if isinstance(only, np.ndarray)
            else 1
        )
        rows = len(only) if isinstance(only, np.ndarray) and only.ndim else 1
        several = isinstance(other, tuple) and len(other) not in (items, rows)
        given = list(other) if several else [other]
    elif isinstance(other, dict) and len(other) == len(lead):
        given = [other[key] for key in (names if set(names) == set(other) else other)]
    elif (
        isinstance(other, np.ndarray)
        and other.shape[:1] == (len(lead),)
        and all(np.size(x) == 1 for x in lead)
    ):
        given = list(map(np.asarray, other))
    else:
        given = list(other) if isinstance(other, (tuple, list)) else [other]
    return given


def _pair_by_position(lead: Sequence[Value], given: Sequence[Value]) -> Iterator[Leaf]:
    for k in range(max(len(lead), len(given))):
        path = f"out{k + 1}"
        if k < min(len(lead), len(given)):
            yield from leaves(path, lead[k], given[k])
        else:
            yield Leaf(
                path,
                *(_kind(side[k]) if k < len(side) else None for side in (lead, given)),
            )
