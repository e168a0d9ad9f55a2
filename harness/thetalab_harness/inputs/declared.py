"""Arguments drawn from the INPUTs that the user declared."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any

import numpy as np
from numpy.random import Generator

from ..bridge.languages import Code, Language
from ..bridge.values import Sparse, Value
from ..verify.check import Arguments
from .base import Inputs, each_leaf, from_octave
from .constants import BESIDE, Constants
from .grammar import LARGEST_WHOLE, Input, length, names_in_sizes
from .styles import Drawer, Style, style_of

MOST_ELEMENTS = 1_000_000  # in the arguments of one case
USUAL_SIZES = range(2, 7)  # not 1, where Octave's sum and its like change direction


def arguments_among(inputs: Sequence[Input]) -> list[Input]:
    """All but those that only give the range of a size, such as `n 0..100`."""
    sizes = names_in_sizes(inputs)
    return [
        each
        for each in inputs
        if not (each.name in sizes and each.ends and not each.words and not each.sizes)
    ]


class Declared(Inputs):
    """Arguments that are drawn from INPUTs."""

    def __init__(
        self, inputs: Sequence[Input], values: Mapping[str, Value], constants: Constants
    ) -> None:
        """`values` are what Octave made of the INPUTs that are expressions."""
        self.inputs = {each.name: each for each in arguments_among(inputs)}
        self.values, self.constants = values, constants
        declared = {each.name: each for each in inputs}
        self.lengths = {
            n: self._lengths(declared.get(n)) for n in names_in_sizes(inputs)
        }
        self.sizes = self.lengths.keys() & self.inputs.keys()
        self.free_sizes = [
            name
            for name in self.lengths
            if not (
                (each := declared.get(name))
                and (each.ends or each.choices or each.constant)
            )
        ]
        self.telling_lengths = {
            name: constants.values_within(lengths[0], lengths[-1], whole=True)
            for name, lengths in self.lengths.items()
            if name not in self.free_sizes and isinstance(lengths, range)
        }
        drawn = [
            e
            for e in self.inputs.values()
            if not e.constant and e.name not in self.sizes
        ]
        self.drawers = {
            each.name: Drawer(each, constants, place, len(drawn))
            for place, each in enumerate(drawn)
        }
        self.varies = any(not each.constant for each in inputs)
        self._check_sizes()

    def _lengths(self, each: Input | None) -> Sequence[int]:
        if not each:
            return USUAL_SIZES
        values = (
            [from_octave(self.values.get(each.name))] if each.constant else each.choices
        )
        is_int = each.words == {"int"} or each.name not in self.inputs
        if each.sizes or not (
            all(type(v) is int for v in values) if values else is_int
        ):
            each.refuse(f"{each.name} is a size of an array, so it must be one int.")
        low, high = math.ceil(each.range[0]), math.floor(each.range[1])
        if not (values or -LARGEST_WHOLE <= low <= high <= LARGEST_WHOLE):
            each.refuse(
                "The range must hold a whole number, and stay within 2^53.", ".."
            )
        return values or range(low, high + 1)

    def _check_sizes(self) -> None:
        ends = [
            {min(each), max(each)} if isinstance(each, list) else {each[0], each[-1]}
            for each in self.lengths.values()
        ]
        corners = [*islice(product(*ends), 1024), tuple(map(max, ends))]
        for sizes in (dict(zip(self.lengths, c, strict=True)) for c in corners):
            total = 0
            for each in self.inputs.values():
                shape = _shape(each, sizes)
                if min(shape, default=0) < 0:
                    each.refuse(f"This size is negative for {_told(sizes)}.", "[")
                total += math.prod(max(n, 1) for n in shape)
                if total > MOST_ELEMENTS:
                    limit = f"A case may have at most {MOST_ELEMENTS:,} elements"
                    each.refuse(f"{limit}, and this makes {total:,}.", "[")

    def draw(self, rng: Generator, number: int) -> Arguments:
        sizes = self._usual_sizes(rng)
        for place, (name, lengths) in enumerate(self.telling_lengths.items()):
            turn, whose = divmod(number, 3)
            if whose == 2 - place % 2:
                sizes[name] = int(lengths[turn % len(lengths)])
        return self._of_sizes(sizes, style_of(number, rng), rng)

    def _usual_sizes(self, rng: Generator) -> dict[str, int]:
        return {
            n: each[int(rng.random() * len(each))] for n, each in self.lengths.items()
        }

    def with_sizes(
        self, sizes: Mapping[str, int], style: str, rng: Generator, most: int
    ) -> Arguments | None:
        all_sizes = self._usual_sizes(rng) | dict(sizes)
        shapes = [_shape(each, all_sizes) for each in self.inputs.values()]
        if (
            any(n < 0 for shape in shapes for n in shape)
            or sum(map(math.prod, shapes)) > most
        ):
            return None
        return self._of_sizes(all_sizes, Style(style), rng)

    def with_empty_texts(self, rng: Generator) -> Iterator[Arguments]:
        for name, each in self.inputs.items():
            if "text" in each.words and not each.sizes:
                yield self.draw(rng, 0) | {name: ""}

    def beyond_usual_ranges(self, rng: Generator) -> Iterator[Arguments]:
        signed = [sign * c for c in self.constants.thresholds for sign in (1, -1)]
        for threshold, (name, drawer) in product(signed, self.drawers.items()):
            each = drawer.declared
            low, high = each.range
            if (
                each.ends
                or each.choices
                or each.words - {"int", "row", "sorted", "list"}
            ):
                continue
            if low < threshold < high or abs(threshold) > LARGEST_WHOLE:
                continue
            if (
                each.is_whole and threshold < low
            ):  # a count is rarely meant to be below 1
                continue
            step = 1 if each.is_whole else abs(threshold) * BESIDE
            for value in (threshold, threshold + math.copysign(step, threshold)):
                arguments = self.draw(rng, 0)
                array = np.array(arguments[name])
                array.flat[:1] = value
                yield arguments | {name: drawer.typed(array)}

    def _of_sizes(
        self, sizes: Mapping[str, int], style: Style, rng: Generator
    ) -> Arguments:
        arguments: Arguments = {}
        for name, each in self.inputs.items():
            if name in self.sizes:
                arguments[name] = sizes[name]
            elif not each.constant:
                arguments[name] = self.drawers[name].draw(
                    _shape(each, sizes), style, rng
                )
            elif each.constant.python:
                arguments[name] = each.constant
            else:
                arguments[name] = Fixed(self.values.get(name), each.constant.octave)
        return arguments

    def given(self, name: str, value: Value, language: Language) -> Value:
        words = self.inputs[name].words
        if isinstance(value, Fixed):
            if language == "python":
                return each_leaf(from_octave(value.value), self.python_type)
            return value.for_octave()
        if not isinstance(value, np.ndarray):
            return value
        if value.ndim == 1 and (language == "octave" or isinstance(value, Sparse)):
            value = value[None, :] if "row" in words else value[:, None]
        if language == "octave":
            return value
        return value.tolist() if "list" in words else self.python_type(value)

    def is_real(self, name: str) -> bool:
        return not (self.inputs[name].is_whole or self.inputs[name].choices)

    def is_a_range(self, name: str) -> bool:
        return name not in self.sizes and not self.inputs[name].choices

    def kept_in_range(self, name: str, value: Any, step: Any) -> Any:
        """A step that would leave the range is taken the other way."""
        each = self.inputs[name]
        moved = value + step
        if self.is_real(name) and not np.iscomplexobj(moved):
            low, high = each.range
            is_inside = (low <= moved) & (moved <= high)
            moved = np.where(is_inside, moved, value - step) if low < high else value
        return np.sort(moved, axis=0) if "sorted" in each.words else moved

    def unit(self, name: str) -> float:
        return min(max(map(abs, self.inputs[name].range)), 1)

    def smaller(self, arguments: Arguments) -> Iterator[Arguments]:
        """Every array cut to smaller sizes, and new cases of those sizes."""
        arrays = {
            name: np.shape(arguments[name])
            for name, each in self.inputs.items()
            if each.sizes and name in arguments
        }
        options = (
            sorted({*each[:6], each[len(each) // 8], each[len(each) // 2]})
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
        styles = [Style(name) for name in ("any", "any", "halves", "few", "ends")]
        for _, sizes, shapes in sorted(found, key=lambda each: each[0])[:20]:
            for share in (0, 1):
                cut = {
                    name: _cut(arguments[name], shape, share)
                    for name, shape in shapes.items()
                }
                yield (
                    arguments
                    | cut
                    | {n: sizes[n] for n in arguments if n in self.sizes}
                )
            for style in styles:
                new = self._of_sizes(sizes, style, rng)
                yield {name: new[name] for name in arguments}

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
                low, high = np.array(
                    each.range, np.float32 if "single" in each.words else float
                )
                inside = (low <= array.real) & (array.real <= high)
                inside |= array.dtype == bool
                if "sparse" in each.words:
                    inside |= array == 0
            unsorted = "sorted" in each.words and (array[1:] < array[:-1]).any()
            if name not in self.sizes and (unsorted or not inside.all()):
                return False
        return True


class Fixed(Code):
    """A constant, which is neither nudged nor shrunk."""

    value: Value

    def __new__(cls, value: Value, text: str) -> Fixed:
        fixed = super().__new__(cls, text, "")
        fixed.value = value
        return fixed

    def for_octave(self) -> Value:
        """Its value, or else the expression, for Octave to work out again."""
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
