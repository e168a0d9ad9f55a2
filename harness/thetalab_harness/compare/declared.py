"""Arguments drawn from the INPUTs that the user declared."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any

import numpy as np
from numpy.random import Generator

from ..bridge.languages import Code, Language
from ..bridge.values import Value
from ..verify.check import Arguments
from .grammar import Input, length, names_in_sizes
from .inputs import Inputs, from_octave

MOST_ELEMENTS = 1_000_000  # in the arguments of one case
FREE_SIZES = range(2, 7)  # not 1, where Octave's sum and its like change direction
LETTERS = list("aaabcdeefghiijklmnoopqrstuvwxyzABCDE019   ")

# Most cases are ordinary. The others have the values at which conventions part.
STYLES = ("any",) * 6 + ("halves", "halves", "small", "ends")


class Declared(Inputs):
    def __init__(self, inputs: Sequence[Input], constants: Mapping[str, Value]) -> None:
        """`constants` are the values that Octave made of its expressions."""
        self.inputs = {each.name: each for each in inputs}
        self.constants = constants
        self.lengths = {name: self._lengths(name) for name in names_in_sizes(inputs)}
        self.sizes = self.lengths.keys() & self.inputs.keys()
        self.varies = any(not each.constant for each in inputs)

        ends = [
            {min(each), max(each)} if isinstance(each, list) else {each[0], each[-1]}
            for each in self.lengths.values()
        ]
        corners = [*islice(product(*ends), 1024), tuple(map(max, ends))]
        for sizes in (dict(zip(self.lengths, c, strict=True)) for c in corners):
            total = 0
            for each in inputs:
                shape = _shape(each, sizes)
                if min(shape, default=0) < 0:
                    each.refuse(f"This size is negative for {_told(sizes)}.", "[")
                if (
                    total := total + math.prod(max(n, 1) for n in shape)
                ) > MOST_ELEMENTS:
                    limit = f"A case may have at most {MOST_ELEMENTS:,} elements"
                    each.refuse(f"{limit}, and this makes {total:,}.", "[")

    def _lengths(self, name: str) -> Sequence[int]:
        if not (each := self.inputs.get(name)):
            return FREE_SIZES
        values = (
            [from_octave(self.constants.get(name))] if each.constant else each.choices
        )
        if each.sizes or not (
            all(type(v) is int for v in values) if values else "int" in each.words
        ):
            each.refuse(f"{name} is a size of an array, so it must be one int.")
        return values or range(math.ceil(each.range[0]), math.floor(each.range[1]) + 1)

    def draw(self, rng: Generator, number: int) -> Arguments:
        sizes = {
            name: each[int(rng.random() * len(each))]
            for name, each in self.lengths.items()
        }
        return self._of_sizes(sizes, STYLES[number % len(STYLES)], rng)

    def _of_sizes(
        self, sizes: Mapping[str, int], style: str, rng: Generator
    ) -> Arguments:
        return {
            name: sizes[name]
            if name in sizes
            else self._value(each, _shape(each, sizes), style, rng)
            for name, each in self.inputs.items()
        }

    def _value(
        self, each: Input, shape: tuple[int, ...], style: str, rng: Generator
    ) -> Value:
        if each.constant:
            value = self.constants.get(each.name)
            return (
                each.constant
                if each.constant.python
                else Fixed(value, each.constant.octave)
            )
        if each.choices and (
            not shape or any(isinstance(c, str) for c in each.choices)
        ):
            return (
                np.array(each.choices, object)[
                    rng.integers(len(each.choices), size=shape)
                ]
                if not shape
                else [
                    each.choices[k] for k in rng.integers(len(each.choices), size=shape)
                ]
            )
        if "text" in each.words:
            texts = [
                "".join(rng.choice(LETTERS, rng.integers(1, 13)))
                for _ in range(math.prod(shape))
            ]
            return texts if shape else texts[0]
        if each.choices:
            array = rng.choice(each.choices, shape)
        elif "logical" in each.words:
            array = np.asarray(rng.random(shape) < 0.5)
        else:
            array = _numbers(each, shape, style, rng)
            if "complex" in each.words:
                array = array + 1j * _numbers(each, shape, style, rng)
        array = np.sort(array, axis=0) if "sorted" in each.words else array
        return array if shape else array.item()

    def given(self, name: str, value: Value, language: Language) -> Value:
        words = self.inputs[name].words
        if isinstance(value, Fixed):
            return value.given(language)
        if not isinstance(value, np.ndarray):
            return value
        if language == "python":
            return value.tolist() if "list" in words else value
        return value[:, None] if value.ndim == 1 and "row" not in words else value

    def nudged(self, name: str, moved: Any) -> Any:
        each = self.inputs[name]
        if each.ends and not np.iscomplexobj(moved):
            moved = np.clip(moved, *each.ends)
        return np.sort(moved, axis=0) if "sorted" in each.words else moved

    def smaller(self, arguments: Arguments) -> Iterator[Arguments]:
        """Every array cut to smaller sizes, and new cases of those sizes."""
        arrays = {
            name: np.shape(arguments[name])
            for name, each in self.inputs.items()
            if each.sizes
        }
        options = (
            sorted({*sorted(each[:6]), each[len(each) // 8], each[len(each) // 2]})
            for each in self.lengths.values()
        )
        found = []
        for values in islice(product(*options), 5000):
            sizes = dict(zip(self.lengths, values, strict=True))
            shapes = {name: _shape(self.inputs[name], sizes) for name in arrays}
            if shapes != arrays and all(
                np.less_equal(shapes[n], arrays[n]).all() for n in arrays
            ):
                found.append((sum(map(math.prod, shapes.values())), sizes, shapes))
        rng = np.random.Generator(np.random.PCG64(0))
        for _, sizes, shapes in sorted(found, key=lambda each: each[0])[:20]:
            for share in (0, 1):
                cut = {
                    name: _cut(arguments[name], shape, share)
                    for name, shape in shapes.items()
                }
                yield arguments | cut | {name: sizes[name] for name in self.sizes}
            yield from (self._of_sizes(sizes, style, rng) for style in STYLES[3:])

    def allows(self, arguments: Arguments) -> bool:
        for name, value in arguments.items():
            each, array = (
                self.inputs[name],
                np.asarray(
                    value if isinstance(value, (int, float, np.ndarray)) else []
                ),
            )
            if each.choices:
                inside = np.isin(
                    array, [c for c in each.choices if not isinstance(c, str)]
                ) | np.isnan(array)
            else:
                low, high = each.range
                inside = (low <= array.real) & (array.real <= high) | (
                    array.dtype == bool
                )
            unsorted = "sorted" in each.words and (array[1:] < array[:-1]).any()
            if name not in self.sizes and (unsorted or not inside.all()):
                return False
        return True


class Fixed(Code):
    """A constant, which is neither nudged nor shrunk."""

    value: Value

    def __new__(cls, value: Value, text: str) -> "Fixed":
        fixed = super().__new__(cls, text, "")
        fixed.value = value
        return fixed

    def given(self, language: Language) -> Value:
        if language == "python":
            return from_octave(self.value)
        # A cell's shape does not cross, and a number may have come from rand.
        plain = isinstance(self.value, np.ndarray) and self.value.dtype == float
        return (
            (self.value.item() if self.value.size == 1 else self.value)
            if plain
            else Code(*self)
        )


def _shape(each: Input, sizes: Mapping[str, int]) -> tuple[int, ...]:
    return tuple(length(size, sizes) for size in each.sizes)


def _told(sizes: Mapping[str, int]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in sizes.items())


def _cut(value: Any, shape: tuple[int, ...], share: float) -> Any:
    starts = [
        int(share * (old - new))
        for old, new in zip(np.shape(value), shape, strict=True)
    ]
    parts = tuple(
        slice(start, start + n) for start, n in zip(starts, shape, strict=True)
    )
    return value[parts].copy() if isinstance(value, np.ndarray) else value[parts[0]]


def _numbers(each: Input, shape: tuple[int, ...], style: str, rng: Generator) -> Any:
    low, high = each.range
    u = rng.random(shape)
    if style == "ends":  # of the range, or 0, in about half the elements
        ends = rng.choice([low, high, min(max(0, low), high)], shape)
        array = np.where(rng.random(shape) < 0.5, ends, low + (high - low) * u)
    elif style == "small" and low > 0:
        array = low * (high / low) ** u
    elif style == "small" and high > 0:
        array = (low + (high - low) * u) * 0.001 ** rng.random()
    else:
        array = low + (high - low + ("int" in each.words)) * u
    if "int" in each.words:
        return np.asarray(
            np.clip(np.floor(array), math.ceil(low), math.floor(high)), np.int64
        )
    if style == "halves":
        step = 0.5 if high - low > 2 else 0.125
        rounded = np.round(array / step) * step + 0.0
        array = np.where((low <= rounded) & (rounded <= high), rounded, array)
    return np.asarray(np.clip(array, low, high), float)
