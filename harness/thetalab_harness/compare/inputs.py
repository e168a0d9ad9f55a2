"""Where the arguments come from: one example call, or the user's own generator."""

import shlex
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from ..bridge.languages import Language
from ..bridge.values import Value, as_typed, literal
from ..verify.check import Arguments


class Inputs:
    """Floats are real numbers, which may be nudged. Integers may stand for anything."""

    varies = True
    floats_are_reals = True  # even in an array that holds whole numbers only
    sizes: Collection[str] = ()  # the arguments that are sizes of others

    def draw(self, rng: Generator, number: int) -> Arguments:
        """The case with this number."""
        return {}

    def given(self, name: str, value: Value, language: Language) -> Value:
        """The argument as this language gets it."""
        return value

    def nudged(self, name: str, moved: Any) -> Any:
        """Bring a nudged value back among those that are allowed."""
        return moved

    def smaller(self, arguments: Arguments) -> Iterator[Arguments]:
        return iter(())

    def allows(self, arguments: Arguments) -> bool:
        return False

    def advice(self) -> list[str]:
        return []


def each_leaf(value: Value, change: Callable[[Any], Any]) -> Value:
    """The value with each of its numbers and arrays changed."""
    if isinstance(value, dict):
        return {key: each_leaf(item, change) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(each_leaf(item, change) for item in value)
    numeric = isinstance(value, (int, float, complex, np.number, np.ndarray))
    return change(value) if numeric else value


def arrays_in(value: Value) -> list[Any]:
    found: list[Any] = []
    each_leaf(value, lambda number: found.append(np.asarray(number)))
    return found


def is_whole(array: Any) -> bool:
    return not np.iscomplexobj(array) and bool(
        np.all((abs(array) < 2**53) & (np.floor(array) == array))
    )


def from_octave(value: Value) -> Value:
    """As a port expects it: a vector is 1-D, and one whole number an int."""

    def plain(array: Any) -> Any:
        if np.size(array) == 1:
            return as_typed(np.ravel(array)[0].item())
        return array.ravel() if array.ndim == 2 and min(array.shape) <= 1 else array

    return each_leaf(value, plain)


class Like(Inputs):
    """One call's arguments, with all but their whole numbers moved by up to a tenth."""

    def __init__(self, names: Sequence[str], values: Sequence[Value]) -> None:
        def typed(array: Any) -> Any:
            whole = array.dtype == float and is_whole(array)
            array = array.astype(int) if whole else array
            return array.item() if array.size == 1 else array

        self.example = dict(zip(names, each_leaf(list(values), typed), strict=True))
        self.integer_arrays = False  # Python gets floats, unless it needs indices
        moved = self.draw(np.random.Generator(np.random.PCG64(0)), 1)
        self.varies = literal(moved, "python") != literal(self.example, "python")

    def draw(self, rng: Generator, number: int) -> Arguments:
        def move(array: Any) -> Any:
            if np.asarray(array).dtype.kind not in "fc":
                return array
            factor = rng.uniform(0.9, 1.1, np.shape(array))
            moved = np.where(np.round(array) == array, array, array * factor)
            return moved if moved.ndim else moved.item()

        return each_leaf(self.example, move) if number else self.example

    def given(self, name: str, value: Value, language: Language) -> Value:
        def floats(array: Any) -> Any:
            return (
                array.astype(float) if np.ndim(array) and array.dtype == int else array
            )

        if language == "octave":
            return value
        return from_octave(value if self.integer_arrays else each_leaf(value, floats))

    def nudged(self, name: str, moved: Any) -> Any:
        example = self.example[name]
        mixed = isinstance(example, np.ndarray) and example.dtype == float
        return (
            np.where(np.round(example) == example, example, moved) if mixed else moved
        )

    def allows(self, arguments: Arguments) -> bool:
        for name, value in arguments.items():
            if isinstance(example := self.example[name], (int, float, np.ndarray)):
                room = np.where(np.round(example) == example, 0, 0.1 * np.abs(example))
                if not np.isclose(
                    value, example, rtol=0, atol=np.nan_to_num(room), equal_nan=True
                ).all():
                    return False
        return True

    def advice(self) -> list[str]:
        letters: dict[int, str] = {}
        words = [
            _as_input(name, value, letters) for name, value in self.example.items()
        ]
        return [f"A wider search, in place of --like: {shlex.join(words)}"]


def _as_input(name: str, value: Value, letters: dict[int, str]) -> str:
    """Equal lengths get one letter, and each range has room around the example."""
    array = np.asarray(
        value if isinstance(value, (int, float, complex, np.ndarray)) else []
    )
    if not array.size or not np.isfinite(array).all():
        return f"{name} = {literal(value, 'octave')}"
    for n in (lengths := [n for n in array.shape if n != 1]):
        letters.setdefault(n, f"n{len(letters) + 1}")
    shape = f"[{','.join(letters[n] for n in lengths)}]" if lengths else ""
    row = " row" * (array.ndim == 2 and len(array) == 1)
    kind = {"b": " logical", "i": " int", "c": " complex"}.get(array.dtype.kind, "")
    if kind == " logical":
        return name + shape + row + kind
    low, high = (
        min(array.real.min(), array.imag.min() or np.inf),
        max(array.real.max(), array.imag.max() or -np.inf),
    )
    if kind != " int" or low == high:
        low, high = (
            (low / 2 if low > 0 else low * 2),
            (high * 2 if high > 0 else high / 2),
        )
    if kind == " int":
        return f"{name}{shape}{row} int {np.ceil(low):.0f}..{max(np.ceil(high), 1):.0f}"
    return f"{name}{shape}{row}{kind} {low:.3g}..{high:.3g}"


class Generated(Inputs):
    """The user's function gives Python's arguments. Nothing says how they shrink."""

    floats_are_reals = False

    def __init__(
        self,
        names: Callable[[int], Sequence[str]],
        generate: Callable[[Generator], Any],
    ) -> None:
        self.names, self.generate = names, generate

    def draw(self, rng: Generator, number: int) -> Arguments:
        values = self.generate(rng)
        values = values if isinstance(values, (tuple, list)) else [values]
        return dict(zip(self.names(len(values)), values, strict=True))

    def given(self, name: str, value: Value, language: Language) -> Value:
        return value if language == "python" else _for_octave(value)


def _for_octave(value: Value) -> Value:
    """Lists of numbers are arrays, and a vector is a column."""
    if isinstance(value, dict):
        return {key: _for_octave(item) for key, item in value.items()}
    if type(value) in (list, tuple):
        regular = len({np.shape(item) for item in np.array(value, object).flat}) <= 1
        if not (regular and np.asarray(value).dtype.kind in "biufc"):
            return [_for_octave(item) for item in value]
        value = np.asarray(value)
    return (
        value[:, None] if isinstance(value, np.ndarray) and value.ndim == 1 else value
    )
