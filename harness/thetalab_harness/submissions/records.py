"""Read what a driver printed: a record for each call or run."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..bridge.calls import SEPARATOR
from ..bridge.octave_errors import locate_error
from ..bridge.sources import read_source
from ..reference.mistakes import name_error
from .verdict import Remark, wrong

# What `roots` may leave of a double root.
IMAGINARY_NOISE = 1e-6


@dataclass(frozen=True)
class Error:
    message: str
    place: str  # "line 3", with the file if it is a helper
    source: str  # that line
    stopped: bool  # by exit or input, and not by a fault

    def remark(self, doing: str) -> Remark:
        where = f" at {self.place}" if self.place else ""
        text = f"{doing} stops{where}: {self.message.rstrip('.')}."
        kind = "exit or input" if self.stopped else "error"
        return wrong(text, name_error(f"{self.message}\n{self.source}"), kind)


@dataclass(frozen=True)
class Record:
    printed: str
    variables: dict[str, float | str]  # a number, or a few words on what it is instead
    error: Error | None


def read_records(output: str, staged: Path, main: str) -> list[Record]:
    pieces = output.split(SEPARATOR)
    records = []
    for printed, text in zip(pieces[::2], pieces[1:-1:2], strict=False):
        variables, *ending = text.split("\x1f", 3)
        pairs = (word.partition("=") for word in variables.split())
        error = _error(ending, staged, main) if len(ending) == 3 else None
        records.append(
            Record(printed, {name: _value(v) for name, _, v in pairs}, error)
        )
    return records


def _value(text: str) -> float | str:
    with suppress(ValueError):
        number = complex(text)
        return "a complex number" if abs(number.imag) > IMAGINARY_NOISE else number.real
    return text.replace("_", " ")[:40]


def _error(ending: list[str], staged: Path, main: str) -> Error:
    identifier, stack, message = ending
    own = r"/student/([\w/]+\.(?:m|py))"
    message, frames, unparsed = locate_error(message[:2000], stack, own)
    message = re.sub(r" near line \d+, column \d+|/\S*/student/", "", message)

    place = source = ""
    for file, line in frames[:1]:
        place = f"line {line}" if file == main else f"line {line} of {file}"
        with suppress(OSError):
            lines = read_source(staged / file.lstrip("/")).split("\n")
            # Octave notices an open quote only on the line after it.
            source = "\n".join(lines[max(line - 1 - unparsed, 0) : line])
    return Error(
        " ".join(message.split())[:300], place, source, identifier == "harness:stop"
    )
