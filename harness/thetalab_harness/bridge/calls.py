"""What is asked of a twin, and what comes back."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .sources import Language

# Each is a float or an array of doubles. A vector reaches Octave as a row.
Arguments: TypeAlias = dict[str, Any]

# A twin prints this after each call, which tells whose output is whose.
SEPARATOR = "\x1e"


class Code(NamedTuple):
    """One expression in both languages, with {name} for each argument."""

    octave: str
    python: str

    def text(self, language: Language) -> str:
        return self.octave if language == "octave" else self.python


class Call(NamedTuple):
    code: Code
    arguments: Arguments

    def written(self, language: Language) -> str:
        """The call as a user would type it."""
        values = {name: literal(v, language) for name, v in self.arguments.items()}
        return self.code.text(language).format(**values)


# Asks the Python twin whether the whole package can be imported.
IMPORTS = Call(Code("1", "_imports()"), {})


class Frame(NamedTuple):
    file: str  # relative to the twin's folder
    line: int


@dataclass(frozen=True)
class Problem:
    """Why a call gave no result."""

    kind: Literal["error", "timeout", "flood", "crash", "not run"]
    message: str
    identifier: str = ""  # Octave's, or the name of Python's exception
    frames: tuple[Frame, ...] = ()  # innermost first


@dataclass
class Outcome:
    """A call's fields, as doubles; the name of a lone result is empty."""

    values: dict[str, NDArray[np.float64]] = field(default_factory=dict)
    odd_types: dict[str, str] = field(default_factory=dict)  # of those that were not
    problem: Problem | None = None
    printed: str = ""


def as_typed(value: Any) -> Any:
    """People type 20, not 20.0, and Python tells the two apart."""
    whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
    return int(value) if whole else value


def literal(value: Any, language: Language) -> str:
    """Source text for a number or an array, to the last bit."""
    if np.ndim(value) == 0:
        number = float(value)
        if math.isfinite(number):
            return repr(as_typed(number))
        if language == "octave":
            return str(number).replace("inf", "Inf").replace("nan", "NaN")
        return str(number).replace("inf", "np.inf").replace("nan", "np.nan")

    array = np.asarray(value)
    if array.size == 0:
        shape = np.atleast_2d(array).shape
        return f"zeros{shape}" if language == "octave" else f"np.zeros({array.shape})"
    rows = [
        ", ".join(literal(x, language) for x in row) for row in np.atleast_2d(array)
    ]
    if language == "octave":
        return f"[{'; '.join(rows)}]"
    nested = rows[0] if array.ndim == 1 else ", ".join(f"[{row}]" for row in rows)
    return f"np.array([{nested}], float)"
