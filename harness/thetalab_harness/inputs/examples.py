"""Arguments from example calls: each call as it is, and then variations of them."""

import shlex
from collections.abc import Container, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.random import Generator

from ..bridge.languages import Language
from ..bridge.values import Sparse, Struct, Value, literal, octave_class
from ..verify.check import Arguments
from .base import Inputs, arrays_in, count_elements, each_leaf, from_octave, is_whole
from .constants import Constants
from .forms import Formed, in_python
from .variation import SHARE, Variation

FEWEST_VARIED = 100  # cases, however many examples there are
VARIED_ELEMENTS = 300_000  # in all the varied cases, unless that leaves fewer than ten
SMALL = 2000  # elements; larger examples are varied only if there is no small one


class Examples(Inputs):
    """The arguments of some calls. Their arrays are `Formed`."""

    may_repeat = True

    def __init__(self, constants: Constants, is_typed: bool = False) -> None:
        """A call `is_typed` if the user gave it with --like."""
        self.constants, self.is_typed = constants, is_typed
        self.take([])

    def take(self, examples: Sequence[Arguments], binding: Container[int] = ()) -> None:
        """Use these calls. Finding their forms needs `given`, so they come later.

        Those with a number in `binding` count even if the reference refuses them.
        """
        self.examples, self._binding = examples, binding
        small = [each for each in examples if count_elements(each) <= SMALL]
        self._originals = small or sorted(examples, key=count_elements)[:1]
        self._variations = [Variation(each, self.constants) for each in self._originals]

    def usual_count(self, default: int) -> int:
        mean_size = np.mean([1, *map(count_elements, self._originals)])
        varied = max(default - len(self.examples), FEWEST_VARIED)
        return len(self.examples) + min(
            varied, max(int(VARIED_ELEMENTS / mean_size), 10)
        )

    def draw(self, rng: Generator, number: int) -> Arguments:
        if number < len(self.examples):
            return self.examples[number]
        return self._variations[rng.integers(len(self._variations))].draw(rng)

    def may_be_refused(self, number: int) -> bool:
        return number not in self._binding

    def given(self, name: str, value: Value, language: Language) -> Value:
        def for_octave(array: Any) -> Any:
            return np.asarray(array) if isinstance(array, Formed) else array

        def for_python(array: Any) -> Any:
            if isinstance(array, Formed):
                return in_python(array)
            return self.python_type(from_octave(array))

        if language == "octave":
            return each_leaf(value, for_octave)
        return _with_python_containers(each_leaf(value, for_python))

    def allows(self, arguments: Arguments) -> bool:
        """A case may shrink as long as it stays within a tenth of some example."""
        own = arrays_in(arguments)

        def is_near(array: Any, example: Any) -> bool:
            if array.shape != example.shape:
                return False
            example = example + 0.0
            room = np.where(np.round(example) == example, 0, SHARE * abs(example))
            return np.isclose(
                array, example, 0, np.nan_to_num(room), equal_nan=True
            ).all()

        return any(
            len(own) == len(theirs) and all(map(is_near, own, theirs, strict=True))
            for theirs in map(arrays_in, islice(self._originals, 20))
        )

    def advice(self) -> list[str]:
        if not self.is_typed:
            return []
        letters: dict[int, str] = {}
        words = [
            _as_input(name, value, letters) for name, value in self.examples[0].items()
        ]
        return [f"A wider search, in place of --like: {shlex.join(words)}"]


def _with_python_containers(value: Value) -> Value:
    if isinstance(value, dict):
        return Struct(
            {key: _with_python_containers(item) for key, item in value.items()}
        )
    if isinstance(value, list):
        return [_with_python_containers(item) for item in value]
    return value


def _as_input(name: str, value: Value, letters: dict[int, str]) -> str:
    """An INPUT that covers the value. Equal lengths get one letter."""
    array = np.asarray(value if isinstance(value, np.ndarray) else [])
    if not array.size or not np.isfinite(array).all():
        return f"{name} = {literal(value, 'octave')}"
    lengths = [n for n in array.shape if n != 1]
    sizes = ",".join(letters.setdefault(n, f"n{len(letters) + 1}") for n in lengths)
    words = [f"{name}[{sizes}]" if lengths else name]
    if lengths and array.ndim == 2 and len(array) == 1:
        words.append("row")
    if array.dtype == bool:
        return " ".join([*words, "logical"])
    if own_class := octave_class(value):
        words.append(own_class)
    if array.dtype.kind in "iu":
        return " ".join(words)
    if isinstance(value, Sparse):
        words.append("sparse")

    parts = np.r_[array.real.flat, array.imag.flat] if np.iscomplexobj(array) else array
    low, high = parts.min(), parts.max()
    is_int = isinstance(value, Formed) and is_whole(array) and not value.form.is_real
    if not is_int or low == high:
        low, high = min(low / 2, low * 2), max(high / 2, high * 2)
    if is_int:
        return " ".join(
            [*words, f"int {np.ceil(low):.0f}..{max(np.ceil(high), 1):.0f}"]
        )
    if np.iscomplexobj(array):
        words.append("complex")
    return " ".join([*words, f"{low:.3g}..{high:.3g}"])
