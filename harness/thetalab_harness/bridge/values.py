"""What crosses between the languages, and how it is written in each.

A value is a number, an array, a text, or a list or record (a dict) of values. An
argument may also be `Code`, such as a function, and a result may be `Opaque`.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .languages import Code, Language

type Value = Any


@dataclass(frozen=True)
class Opaque:
    """A result that cannot cross, by what it is."""

    kind: str


class Int64(np.ndarray[Any, Any]):
    """An array of Octave's class int64. A plain int64 array becomes doubles there."""


class Sparse(np.ndarray[Any, Any]):
    """The full form of a matrix that both languages get as a sparse one."""


class StructArray(list[Any]):
    """Records that Octave has as one struct array, and not as a cell."""


class Struct(dict[str, Any]):
    """A record for a port, which may read a field as `s["a"]` or as `s.a`."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def octave_class(value: Any) -> str:
    """The class of a NumPy value in Octave, or nothing for doubles and logicals."""
    dtype = getattr(value, "dtype", None)
    if dtype is None or dtype.kind not in "iu":
        return "single" if dtype is not None and dtype.char in "fF" else ""
    return dtype.name if dtype != np.int64 or isinstance(value, Int64) else ""


def as_typed(value: Value) -> Value:
    """People type 20, not 20.0, and Python tells the two apart."""
    whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
    return int(value) if whole else value


def literal(value: Value, language: Language) -> str:
    """Source text for a value, to the last bit."""
    if language == "python":
        return _in_python(value)
    return in_octave(value, _octave_matrix, _octave_text)


def in_octave(
    value: Value, matrix: Callable[[Any], str], text: Callable[[str], str]
) -> str:
    """An expression that builds the value from real matrices and texts."""
    if isinstance(value, Code):
        return value.octave
    if isinstance(value, str):
        return text(value)
    if isinstance(value, dict):
        fields = (
            f"{text(k)}, {in_octave([v], matrix, text)}" for k, v in value.items()
        )
        return f"struct({', '.join(fields)})"
    if isinstance(value, StructArray):
        return "[" + ", ".join(in_octave(item, matrix, text) for item in value) + "]"
    if isinstance(value, (list, tuple)):
        return "{" + ", ".join(in_octave(item, matrix, text) for item in value) + "}"
    array = np.asarray(np.zeros((0, 0)) if value is None else value)
    if isinstance(value, Sparse):
        return f"sparse({in_octave(array, matrix, text)})"
    if kind := octave_class(value):
        if kind.endswith("64") and (abs(array.astype(float)) >= 2**53).any():
            halves = matrix(array.ravel("F").view(np.uint32))
            shape = list(np.atleast_2d(array).shape)
            return f"reshape(typecast(uint32({halves}), '{kind}'), {shape})"
        doubles = array.astype(complex if array.dtype.kind == "c" else float)
        return f"{kind}({in_octave(doubles, matrix, text)})"
    if array.ndim > 2:
        flat = in_octave(array.ravel("F"), matrix, text)
        return f"reshape({flat}, {list(array.shape)})"
    if array.dtype.kind == "c":
        return f"complex({matrix(array.real)}, {matrix(array.imag)})"
    return f"logical({matrix(array)})" if array.dtype == bool else matrix(array)


def _octave_text(text: str) -> str:
    if not text.isprintable():
        return f"char({list(text.encode())})"
    return "'" + text.replace("'", "''") + "'"


def _octave_matrix(array: Any) -> str:
    rows = np.atleast_2d(array).astype(float)
    if rows.size == 0:
        return f"zeros{rows.shape}"
    text = "; ".join(", ".join(repr(as_typed(x)) for x in row) for row in rows.tolist())
    text = text.replace("inf", "Inf").replace("nan", "NaN")
    return f"[{text}]" if np.ndim(array) else text


def _in_python(value: Value) -> str:
    if isinstance(value, Code):
        return value.python
    if isinstance(value, dict):
        return (
            "{" + ", ".join(f"{k!r}: {_in_python(v)}" for k, v in value.items()) + "}"
        )
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_in_python, value))}]"
    if isinstance(value, float) and not math.isfinite(value):
        return str(value).replace("inf", "np.inf").replace("nan", "np.nan")
    if isinstance(value, complex) and not np.isfinite(value):
        return f"complex({_in_python(value.real)}, {_in_python(value.imag)})"
    if hasattr(value, "toarray"):
        return f"scipy.sparse.{type(value).__name__}({_in_python(value.toarray())})"
    if not isinstance(value, (np.ndarray, np.generic)):
        return repr(value)
    if value.size == 0:
        return f"np.zeros({value.shape}, '{value.dtype}')"
    items = _in_python(value.tolist())
    if octave_class(value):
        return (
            f"np.array({items}, np.{value.dtype})"
            if value.ndim
            else f"np.{value.dtype}({items})"
        )
    return f"np.array({items})" if value.ndim else items


def brief(value: Value) -> str:
    """For people: a small value as Octave would write it, a large one by its size."""
    if isinstance(value, Opaque):
        return f"a {value.kind}"
    if isinstance(value, np.ndarray) and (value.size > 16 or value.ndim > 2):
        return f"{' by '.join(map(str, value.shape))} values"
    if isinstance(value, (list, dict)):
        return f"a {'list' if isinstance(value, list) else 'record'} of {len(value)}"
    if np.ndim(value) == 0 and np.iscomplexobj(value):
        return f"{complex(value):.16g}".replace("j", "i")
    return literal(value, "octave")[:400]
