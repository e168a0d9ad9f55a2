"""Arguments from the user's own generator."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from ..bridge.languages import Language
from ..bridge.values import Sparse, Value
from ..verify.check import Arguments
from .base import Inputs, each_leaf


class Generated(Inputs):
    """The user's function gives Python's arguments. Nothing says how they shrink."""

    written_for = "python"

    def __init__(
        self,
        names: Callable[[int], Sequence[str]],
        generate: Callable[[Generator], Any],
    ) -> None:
        self.names, self.generate = names, generate

    def draw(self, rng: Generator, number: int) -> Arguments:
        values = self.generate(rng)
        values = values if isinstance(values, (tuple, list)) else [values]
        arguments = dict(zip(self.names(len(values)), values, strict=True))
        for name, value in arguments.items():
            if hasattr(value, "toarray"):
                self.sparse_class = type(value).__name__
                arguments[name] = value.toarray().view(Sparse)
        return arguments

    def given(self, name: str, value: Value, language: Language) -> Value:
        if language == "python":
            return each_leaf(value, self.python_type)
        return _for_octave(value)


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
