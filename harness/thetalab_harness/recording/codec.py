"""Values as plain data: an outline in JSON, and the numbers as bytes.

Many values share one outline, so each outline is stored once.
"""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..bridge.languages import Code
from ..bridge.packing import DTYPES
from ..bridge.values import Int64, Opaque, Sparse, StructArray, Value
from ..engine.nudges import STEPS
from ..inputs.declared import Fixed
from ..inputs.forms import Form, Formed

WORD = 8  # bytes; each array fills a whole number of words
KNOWN_DTYPES = {*DTYPES.values(), "complex64", "complex128"}
MARKS: dict[str, Any] = {
    "": np.ndarray,
    "sparse": Sparse,
    "int64": Int64,
    "formed": Formed,
}
NUMBERS: dict[str, Any] = {"float": float, "complex": complex}

# Where each point of a line of nudges lies, in 120ths of the way from first to last.
PLACES = np.round((np.r_[STEPS, -STEPS[0]] - STEPS[0]) * 10).astype(np.int64)[:, None]
LAST = len(STEPS) - 1


class Encoder:
    """Turns values into the number of an outline, and words."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    @property
    def outlines(self) -> list[Any]:
        """All that were met, by their numbers."""
        return list(map(json.loads, self._numbers))

    def encode(self, value: Value) -> tuple[int, Any]:
        """The number of the value's outline, and its numbers as 64-bit words."""
        pieces: list[bytes] = []
        outline = json.dumps(_outline(value, pieces))
        number = self._numbers.setdefault(outline, len(self._numbers))
        return number, np.frombuffer(b"".join(pieces), "<i8")


def _outline(value: Value, pieces: list[bytes]) -> Any:
    match value:
        case None | bool() | int() | str():
            return value
        case float() | complex():
            kind = "complex" if isinstance(value, complex) else "float"
            return [kind, _outline(np.array(value), pieces)]
        case np.ndarray():
            data = np.asarray(value, value.dtype.newbyteorder("<")).tobytes()
            pieces.append(data + bytes(-len(data) % WORD))
            mark = next(name for name, kind in MARKS.items() if type(value) is kind)
            form = list(value.form) if isinstance(value, Formed) else None
            return ["array", value.dtype.name, list(value.shape), mark, form]
        case Fixed():
            return ["fixed", _outline(value.value, pieces), value.octave]
        case Code():
            return ["function", value.octave]  # its Python is code, and is not stored
        case Opaque():
            return ["opaque", value.kind]
        case dict():
            return [
                "record",
                {key: _outline(item, pieces) for key, item in value.items()},
            ]
    kind = "structs" if isinstance(value, StructArray) else "list"
    return [kind, [_outline(item, pieces) for item in value]]


def count_words(outline: Any) -> int:
    """How many words a value with this outline takes."""
    match outline:
        case ["array", dtype, shape, *_]:
            if dtype not in KNOWN_DTYPES or min(shape, default=0) < 0:
                raise ValueError(f"an array of {dtype}")
            return -(-math.prod(shape) * np.dtype(dtype).itemsize // WORD)
        case ["float" | "complex" | "fixed", inner, *_]:
            return count_words(inner)
        case ["record", dict() as fields]:
            return sum(map(count_words, fields.values()))
        case ["list" | "structs", items]:
            return sum(map(count_words, items))
    return 0


def decode(outline: Any, words: Any, functions: Mapping[str, Code] = {}) -> Value:
    """The value. `functions` are the user's own, by their Octave text."""
    at = 0

    def build(part: Any) -> Value:
        nonlocal at
        match part:
            case None | bool() | int() | str():
                return part
            case ["array", dtype, shape, mark, form]:
                own, at = words[at : at + count_words(part)], at + count_words(part)
                flat = np.frombuffer(own.tobytes(), np.dtype(dtype).newbyteorder("<"))
                array = (
                    flat[: math.prod(shape)]
                    .reshape(shape)
                    .astype(dtype)
                    .view(MARKS[mark])
                )
                if mark == "formed":
                    array.form = Form(min(int(form[0]), 32), *map(bool, form[1:]))
                return array
            case ["float" | "complex" as kind, inner]:
                return NUMBERS[kind](build(inner))
            case ["fixed", inner, str() as text]:
                return Fixed(build(inner), text)
            case ["function", text]:
                return functions[text]
            case ["opaque", str() as kind]:
                return Opaque(kind)
            case ["record", dict() as fields]:
                return {key: build(item) for key, item in fields.items()}
            case ["list" | "structs" as kind, items]:
                return (list if kind == "list" else StructArray)(map(build, items))
        raise ValueError("an unknown kind of value")

    return build(outline)


# Along a line of nudges the results change by tiny, nearly even steps. What is left
# once those steps are taken out is mostly 0, and compresses well. The arithmetic is on
# the bits as integers, so nothing is lost.


def to_residuals(rows: Sequence[Any], own: Any) -> Any:
    """The words of a line's replies, given those of the reply to the case itself."""
    if len({len(own), *map(len, rows)}) > 1:
        return np.concatenate(rows)
    table = np.array(rows)
    residuals = table - _straight(table[0], table[LAST] - table[0])
    residuals[0], residuals[LAST] = table[0] - own, table[LAST] - table[0]
    return ((residuals << 1) ^ (residuals >> 63)).ravel()  # the sign as the lowest bit


def from_residuals(words: Any, lengths: Sequence[int], own: Any) -> Sequence[Any]:
    """The inverse of `to_residuals`."""
    if len({len(own), *lengths}) > 1:
        return np.split(words, np.cumsum(lengths)[:-1])
    halved = (words.view(np.uint64) >> np.uint64(1)).view(np.int64)
    residuals = (halved ^ -(words & 1)).reshape(len(lengths), len(own))
    first, span = residuals[0] + own, residuals[LAST]
    table = residuals + _straight(first, span)
    table[0], table[LAST] = first, first + span
    return list(table)


def _straight(first: Any, span: Any) -> Any:
    whole, rest = np.divmod(span, PLACES[LAST])
    return first + whole * PLACES + rest * PLACES // PLACES[LAST]
