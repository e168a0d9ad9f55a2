"""Read what a driver printed: a record for each call or run."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..bridge.failures import read_failure
from ..bridge.languages import read_source
from ..coin.mistakes import name_error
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


def read_records(pieces: list[str], staged: Path, main: str) -> list[Record]:
    records = []
    for printed, text in zip(pieces[::2], pieces[1:-1:2], strict=False):
        variables, _, ending = text.partition("\x1f")
        pairs = (word.partition("=") for word in variables.split())
        error = _error(ending, staged, main) if ending else None
        records.append(
            Record(printed, {name: _value(v) for name, _, v in pairs}, error)
        )
    return records


def _value(text: str) -> float | str:
    with suppress(ValueError):
        number = complex(text)
        return "a complex number" if abs(number.imag) > IMAGINARY_NOISE else number.real
    return text.replace("_", " ")[:40]


def _error(description: str, staged: Path, main: str) -> Error:
    problem = read_failure(description, "/student", staged)
    place = source = ""
    for file, line in problem.places[:1]:
        name = file.relative_to(staged).as_posix()
        place = f"line {line}" if name == main else f"line {line} of {name}"
        with suppress(OSError):
            # Octave notices an open quote only on the line after it.
            first = max(line - 1 - (problem.kind == "load"), 0)
            source = "\n".join(read_source(file).split("\n")[first:line])
    return Error(problem.message, place, source, problem.kind == "stop")
