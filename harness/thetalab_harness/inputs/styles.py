"""Draw the value of one INPUT, in one of several styles."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from ..bridge.values import Int64, Sparse, Value
from .constants import Constants
from .grammar import Input

LETTERS = list("aaabcdeefghiijklmnoopqrstuvwxyzABCDE019   ")
SPARSE_DENSITY = 0.4

# Many cases are ordinary. The others have the values at which two ports may part.
STYLES = (
    *("any", "any", "any", "any", "halves", "constants", "spike", "ends", "constants"),
    *("small", "constants", "few", "decimals", "constants", "level", "special", "ends"),
    *("constants", "mixed", "constants"),
)
# The words by which code may ask whether a matrix has a special form.
SPECIAL_FORMS = {
    "singular": "rank matrix_rank det cond rcond pinv null LinAlgError",
    "symmetric": "issymmetric ishermitian isequal allclose array_equal chol",
    "triangular": "istriu triu istril tril",
    "diagonal": "isdiag",
}


class Style(NamedTuple):
    """How one case is drawn."""

    name: str
    turn: int = 0  # how many cases of this style came before it
    shared: float = 0.5  # a random share of the range, the same for all its arguments


def style_of(number: int, rng: Generator) -> Style:
    """The style of the case with this number."""
    rounds, place = divmod(number, len(STYLES))
    name = STYLES[place]
    if name == "any":
        return Style(name)
    return Style(
        name, rounds * STYLES.count(name) + STYLES[:place].count(name), rng.random()
    )


class Drawer:
    """Draws the values of one INPUT."""

    def __init__(
        self, declared: Input, constants: Constants, place: int, count: int
    ) -> None:
        """It is at this `place` among `count` arguments that vary."""
        self.declared, self.constants = declared, constants
        self.place, self.count = place, count
        self.pool = np.array(
            constants.values_within(*declared.range, declared.is_whole)
        )
        self.exact = np.array(
            constants.exact_values(*declared.range, declared.is_whole)
        )
        self.forms = [
            form
            for form, words in SPECIAL_FORMS.items()
            if constants.words & set(words.split())
        ]

    def draw(self, shape: tuple[int, ...], style: Style, rng: Generator) -> Value:
        """One value of this shape."""
        words, choices = self.declared.words, self.declared.choices
        if choices and not shape:
            choice = choices[rng.integers(len(choices))]
            return choice if isinstance(choice, str) else self.typed(np.array(choice))
        if any(isinstance(choice, str) for choice in choices):
            return [choices[k] for k in rng.integers(len(choices), size=shape)]
        if "text" in words:
            texts = [self._text(style, rng) for _ in range(math.prod(shape))]
            return texts if shape else texts[0]
        if choices:
            array = rng.choice(choices, shape)
        elif "logical" in words:
            share = rng.integers(2) if style.name == "level" else 0.5
            array = np.asarray(rng.random(shape) < share)
        else:
            array = self._numbers(shape, style, rng)
            if "complex" in words:
                array = array + 1j * self._numbers(shape, style, rng)
        if "sparse" in words:
            array = array * (rng.random(shape) < SPARSE_DENSITY)
        return self.typed(array)

    def typed(self, array: Any) -> Value:
        """The array in the declared class and order."""
        words, array = self.declared.words, np.asarray(array)
        if "sorted" in words:
            array = np.sort(array, axis=0)
        if kind := self.declared.integer_class:
            return (
                array.astype(kind).view(Int64)
                if kind == "int64"
                else array.astype(kind)
            )
        if "single" in words:
            return array.astype(np.complex64 if "complex" in words else np.float32)
        if "sparse" in words:
            return (array if array.dtype == bool else array + 0.0).view(Sparse)
        return array if array.ndim else array.item()

    def _text(self, style: Style, rng: Generator) -> str:
        letters, known = (
            "".join(rng.choice(LETTERS, rng.integers(1, 13))),
            self.constants.texts,
        )
        if known and style.name == "constants":
            rounds, place = divmod(style.turn, len(known))
            text = known[place]
            return (text, text.swapcase(), text.title(), f"{text} ")[rounds % 4]
        if known and style.name != "any":
            cut = rng.integers(len(letters) + 1)
            return letters[:cut] + known[rng.integers(len(known))] + letters[cut:]
        return letters

    def _numbers(self, shape: tuple[int, ...], style: Style, rng: Generator) -> Any:
        low, high = self.declared.range
        whole, u = self.declared.is_whole, rng.random(shape)
        array = low + (high - low + whole) * u
        if style.name == "any" and not whole:
            return array
        match style.name:
            case "ends":
                array = _mixed(array, [low, high, min(max(0, low), high)], 0.5, rng)
            case "small" if low > 0:
                array = low * (high / low) ** u
            case "small" if high > 0:
                array = array * 0.001 ** rng.random()
            case "mixed" if not whole:  # entries, or else columns, of very unlike sizes
                nearest_zero = min(max(0, low), high)
                factors = 10 ** -rng.uniform(0, 6, shape[-1:])
                factors = np.where(rng.random(shape[-1:]) < 0.5, factors, 1)
                array = nearest_zero + (array - nearest_zero) * factors
            case "halves" if not whole:
                array = self._on_a_grid(array)
            case "decimals" if not whole and high > low:  # as people type them
                digits = 1 - math.floor(math.log10((high - low) / 2))
                array = np.round(array, max(min(digits, 300), 1))
            case "spike" if array.size > 1:  # one entry far from all the others
                level = array.flat[0]
                array = level + (array - level) / 100
                array.flat[rng.integers(array.size)] = (
                    low if level - low > high - level else high
                )
            case "few":
                array = _mixed(
                    array, self._on_a_grid(rng.uniform(low, high, 3)), 1, rng
                )
            case "constants":
                array = self._with_constants(array, style, rng)
            case "level":
                array = self._level(array, style, rng)
            case "special" if len(shape) == 2 and min(shape) > 1 and self.forms:
                array = _in_form(
                    self._on_a_grid(array), self.forms[style.turn % len(self.forms)]
                )
        if whole:
            array = np.clip(np.floor(array), math.ceil(low), math.floor(high))
            return np.asarray(array, np.int64)
        return np.asarray(np.minimum(np.maximum(array, low), high), float)

    def _on_a_grid(self, array: Any) -> Any:
        low, high = self.declared.range
        step = 0.5 if high - low > 2 else 0.125
        rounded = np.round(array / step) * step + 0.0
        return np.where((low <= rounded) & (rounded <= high), rounded, array)

    def _with_constants(self, array: Any, style: Style, rng: Generator) -> Any:
        """The arguments take turns to go through their constants, so none is missed."""
        turn, whose = divmod(style.turn, min(self.count, 2))
        if whose != self.place % 2:
            return _mixed(array, self.exact, 0.3 if array.ndim else 0.6, rng)
        array = _mixed(array, self.pool, 0.2, rng)
        if array.size:
            array.flat[rng.integers(array.size)] = self.pool[turn % len(self.pool)]
        return array

    def _level(self, array: Any, style: Style, rng: Generator) -> Any:
        """All entries are equal, or are within a threshold of each other or of 0."""
        low, high = self.declared.range
        level = self._on_a_grid(low + (high - low) * style.shared)
        if style.turn % 3 == 0:
            return np.full_like(array, level)
        if self.count > 1 and style.turn % 3 == 1 and rng.random() < 0.5:
            return array
        widths = sorted(
            c for c in self.constants.thresholds if 0 < c < 0.1 * (high - low)
        )
        width = widths[style.turn // 3 % len(widths)] if widths else 0
        centre = level if style.turn % 3 == 2 else 0
        return centre + width * rng.uniform(-0.2, 0.2, array.shape)


def _mixed(array: Any, values: ArrayLike, share: float, rng: Generator) -> Any:
    """The array, with about this share of its entries taken from the values."""
    places = rng.random(np.shape(array)) * (np.size(values) / share)
    chosen = np.take(values, np.asarray(places, int), mode="clip")
    return np.where(places < np.size(values), chosen, array)


def _in_form(matrix: Any, form: str) -> Any:
    if form == "singular":
        matrix[-1], matrix[:, -1] = matrix[0], matrix[:, 0]
        matrix[-1, -1] = matrix[0, 0]
        return matrix
    if form == "symmetric" and len(matrix) == len(matrix.T):
        return np.triu(matrix) + np.triu(matrix, 1).T
    return np.tril(np.triu(matrix)) if form == "diagonal" else np.triu(matrix)
