"""Send messages to the harness, as grader_send.m and grader_encode.m do."""

import dataclasses
import inspect
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from types import ModuleType
from typing import Any

import numpy as np

CHANNEL = os.fdopen(os.dup(2), "w", buffering=1)


def send(kind: str, number: int, value: Any, left: int = 0, most: int = 10**6) -> None:
    """Of an array with more than `most` numbers, only the first is sent."""
    if isinstance(value, (float, np.integer)):
        text = repr(float(value))
    else:
        text = json.dumps(encode(value, most))
    CHANNEL.write(f"\x1d{kind} {number} {left} {text}\n")


def encode(value: Any, most: int, depth: int = 0) -> Any:
    """A value as the JSON that messages.py reads."""

    def each(items: Any) -> list[Any]:
        return [encode(item, most, depth + 1) for item in items]

    if value is None:
        return None
    if isinstance(value, str):
        return {"text": value[:10_000].encode(errors="replace").hex()}
    if depth > 10 or isinstance(value, (ModuleType, type)):
        return {"other": type(value).__name__}
    if callable(value):
        return {"function": " ".join(required_parameters(value))}
    if dataclasses.is_dataclass(value):
        value = {f.name: getattr(value, f.name) for f in dataclasses.fields(value)}
    if isinstance(value, Mapping) and len(value) <= max(most, 20):
        return {"keys": each(map(str, value)), "items": each(value.values())}
    if isinstance(value, tuple) and len(value) <= max(most, 20):
        return {"tuple": each(value)}
    if (array := as_numbers(value)) is not None:
        numbers = array.ravel("F")[: 1 if array.size > most else None]
        imaginary = numbers.imag.tolist() if numbers.dtype.kind == "c" else []
        return {
            "shape": " ".join(map(str, array.shape)),
            "real": " ".join(map(repr, numbers.real.astype(float).tolist())),
            "imaginary": " ".join(map(repr, imaginary)),
        }
    if isinstance(value, (list, np.ndarray)) and len(value) <= most:
        return each(value)
    return {"other": type(value).__name__}


def as_numbers(value: Any) -> Any:
    """The value as an array of numbers, or None if it is not one."""
    with suppress(Exception):
        array = np.asarray(value.toarray() if hasattr(value, "toarray") else value)
        if array.dtype.kind == "O":  # such as fractions, or SymPy's numbers
            return np.real_if_close(array.astype(complex))
        if array.dtype.kind in "biufc":
            return array
    return None


def required_parameters(function: Any) -> list[str]:
    """The names of the parameters that have no default."""
    with suppress(TypeError, ValueError):
        parameters = inspect.signature(function).parameters.values()
        return [
            each.name
            for each in parameters
            if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
        ]
    return []
