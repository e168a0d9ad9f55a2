"""Read what a driver sends. It is data only, since a student's code could write it.

A message is one line: a marker, its kind, a number, the steps that the run has left,
and a value. The value is a number, or JSON as the drivers encode it.
"""

import json
import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...bridge.values import Opaque, Value

MARKER = b"\x1d"


class Message(NamedTuple):
    """One line from a driver."""

    kind: str
    number: int
    steps_left: int
    value: Value


@dataclass(frozen=True)
class Function(Opaque):
    """A function as a value."""

    parameters: tuple[str, ...] = ()


def read_message(line: bytes) -> Message | None:
    """The message in a line, or None if the line is something else."""
    _, marker, content = line.rpartition(MARKER)
    try:
        kind, number, left, text = content.decode().split(" ", 3)
        if text[0] in "{[" or text.startswith("null"):
            value = _decoded(json.loads(text))
        else:
            value = np.array(float(text.replace("NA", "NaN")))
        return Message(kind, int(number), int(float(left)), value) if marker else None
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ):
        return None


def _numbers(text: str) -> Any:
    return np.array(text.replace("NA", "NaN").split(), float)


def _decoded(item: Any) -> Value:
    if item is None:
        return None
    if isinstance(item, list):
        return list(map(_decoded, item))
    if "text" in item:
        return bytes.fromhex(item["text"]).decode(errors="replace")
    if "tuple" in item:
        return tuple(map(_decoded, item["tuple"]))
    if "keys" in item:
        keys, items = _decoded(item["keys"]), _decoded(item["items"])
        return dict(zip(map(str, keys), items, strict=True))
    if "function" in item:
        return Function("function", tuple(item["function"].split()))
    if "other" in item:
        return Opaque(str(item["other"])[:40])

    shape, numbers = tuple(map(int, item["shape"].split())), _numbers(item["real"])
    if (imaginary := _numbers(item["imaginary"])).size:
        numbers = numbers.astype(complex)
        numbers.imag = imaginary
    if numbers.size == math.prod(shape):
        return numbers.reshape(shape, order="F")
    if math.prod(shape) > 10**7:
        return Opaque("large value")
    return np.broadcast_to(numbers[0], shape)  # only the first number was sent
