"""Arguments that are like those of one example call."""

import shlex
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from ..bridge.languages import Language
from ..bridge.values import Sparse, Value, literal, octave_class
from ..verify.check import Arguments
from .base import Inputs, each_leaf, from_octave, is_whole
from .constants import Constants

SHARE = 0.1  # of its size, by which a number may move


class Like(Inputs):
    """One call's arguments, with all but their whole numbers moved by up to a tenth."""

    def __init__(
        self, names: Sequence[str], values: Sequence[Value], constants: Constants
    ) -> None:
        def typed(array: Any) -> Any:
            if octave_class(array):
                return array.reshape(()) if array.size == 1 else array
            if isinstance(array, Sparse):
                return array
            whole = array.dtype == float and is_whole(array)
            array = array.astype(int) if whole else array
            return array.item() if array.size == 1 else array

        self.example = dict(zip(names, each_leaf(list(values), typed), strict=True))
        self.thresholds = np.array(
            [*constants.thresholds, *(-c for c in constants.thresholds)]
        )
        self.integer_arrays = False  # Python gets floats, unless it needs indices
        moved = self.draw(np.random.Generator(np.random.PCG64(0)), 1)
        self.varies = literal(moved, "python") != literal(self.example, "python")

    def draw(self, rng: Generator, number: int) -> Arguments:
        def move(value: Any) -> Any:
            array = np.array(value, subok=True)
            if array.dtype.kind not in "fc":
                return value
            moved = array * rng.uniform(1 - SHARE, 1 + SHARE, array.shape)
            if number % 4 == 3 and self.thresholds.size:
                chosen = rng.choice(self.thresholds, array.shape)
                moved = np.where(
                    abs(chosen - array) <= SHARE * abs(array), chosen, moved
                )
            array[...] = np.where(np.round(array) == array, array, moved)
            return array if isinstance(value, np.ndarray) else array.item()

        return each_leaf(self.example, move) if number else self.example

    def given(self, name: str, value: Value, language: Language) -> Value:
        def as_floats(array: Any) -> Any:
            is_plain = np.ndim(array) and array.dtype == int and not octave_class(array)
            return array.astype(float) if is_plain else array

        if language == "octave":
            return value
        value = value if self.integer_arrays else each_leaf(value, as_floats)
        return each_leaf(from_octave(value), self.python_type)

    def allows(self, arguments: Arguments) -> bool:
        for name, value in arguments.items():
            if isinstance(example := self.example[name], (int, float, np.ndarray)):
                room = np.where(
                    np.round(example) == example, 0, SHARE * np.abs(example)
                )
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
    own_class = octave_class(value)
    if kind == " logical":
        return name + shape + row + kind
    if array.dtype.kind in "iu" and own_class:
        return f"{name}{shape}{row} {own_class}"
    if own_class or isinstance(value, Sparse):
        kind += f" {own_class or 'sparse'}"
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
