"""A row of the table of checks: a function, its cases and its right answers."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.random import Generator

from ..bridge.calls import Arguments, Call, Code, Outcome
from ..bridge.sources import Language
from ..reference import Expected, Fields
from ..reference.mistakes import WrongAnswer
from .domains import Domain


@dataclass(frozen=True)
class Refusal:
    """What the error for a bad input must name."""

    argument: str = ""
    value: float | None = None
    position: int | None = None  # from 0


@dataclass(frozen=True)
class Misprint:
    """What is wrong with a printed text, and one clue to the line at fault."""

    summary: str
    variable: str = ""  # whose value is at fault
    echoed: str = ""  # a variable that Octave printed, for want of a semicolon
    printed: str = ""  # a line of the text


@dataclass(frozen=True)
class Case:
    """One call. With arrays that broadcast, it holds `size` cases."""

    call: Call
    size: int = 1
    refusal: Refusal | None = None
    promise: str = ""  # if set, the call gives 1 where the function does this
    shrinkable: bool = True


@dataclass(frozen=True, kw_only=True, eq=False)
class Check:
    name: str
    signature: Mapping[str, Domain]
    reference: Callable[..., Expected | Fields]
    draw: Callable[[Generator, int], Sequence[Arguments]]  # that many cases in all
    cases: int  # by default
    known: Sequence[Sequence[Any]]  # always tried; the first is the plainest
    whole_example: Sequence[Any] = ()  # also tried as small integers and as singles
    slow: Callable[[Generator], Sequence[Sequence[Any]]] = lambda _: ()  # --thorough
    defaults: Mapping[str, float | str] = field(default_factory=dict)  # or a name
    together: Callable[..., Any] = lambda **_: True  # a rule across arguments
    extra: Callable[["Check"], Sequence[Case]] = lambda _: ()
    column: bool = False  # whether Octave gives a vector as a column
    # Cases for the round values that moving one argument at a time cannot reach.
    landmarks: Callable[["Check"], Iterable[Arguments]] = lambda _: ()
    exact_forms: bool = True  # whether arrays, types and refusals are demanded
    by_keyword: bool = True  # whether Python's names for the arguments are

    # Whether the right answer depends on what the twin itself gave.
    follows_outcome = False

    @property
    def domains(self) -> Mapping[str, Domain]:
        """Every name that a case may set."""
        return self.signature

    def code(self, written: Mapping[str, Code]) -> Code:
        """The call, given how each argument is written."""
        octave = ", ".join(argument.octave for argument in written.values())
        python = ", ".join(argument.python for argument in written.values())
        return Code(f"{self.name}({octave})", f"{self.name}({python})")

    def call(self, arguments: Arguments, **special: Code) -> Call:
        plain = {
            n: Code(f"{{{n}}}", f"{{{n}}}") for n in self.signature if n in arguments
        }
        return Call(self.code(plain | special), arguments)

    def named(self, values: Sequence[Any]) -> Arguments:
        return {
            name: np.array(value, float) if np.ndim(value) else float(value)
            for name, value in zip(self.domains, values, strict=False)
        }

    def case(self, arguments: Arguments) -> Case:
        size = np.prod(self.shape(arguments), dtype=int)
        return Case(self.call(arguments), max(int(size), 1))

    def arrays(self, arguments: Arguments) -> list[str]:
        return [
            n for n, d in self.domains.items() if d.form == "array" and n in arguments
        ]

    def shape(self, arguments: Arguments) -> tuple[int, ...]:
        """How the cases of one call are laid out."""
        return np.broadcast_shapes(
            *(np.shape(arguments[n]) for n in self.arrays(arguments))
        )

    def one_case(self, arguments: Arguments, index: int) -> Arguments:
        """The case that gave this element of the result."""
        shape = self.shape(arguments)
        position = index % max(int(np.prod(shape)), 1)
        return arguments | {
            name: float(np.broadcast_to(arguments[name], shape).flat[position])
            for name in self.arrays(arguments)
        }

    def completed(self, arguments: Arguments) -> Arguments:
        complete = dict(arguments)
        for name, default in self.defaults.items():
            complete.setdefault(name, complete.get(str(default), default))
        return complete

    def allows(self, arguments: Arguments) -> bool:
        apart = all(self.domains[name].allows(v) for name, v in arguments.items())
        return apart and bool(np.all(self.together(**arguments)))

    def problem(self, arguments: Arguments, outcome: Outcome) -> Arguments:
        """All that the reference must be told."""
        return self.completed(arguments)

    def solve(self, problem: Arguments) -> Fields:
        if len(self.shape(problem)) > 1 and not self.follows_outcome:
            return self._solve_distinct(problem)
        answer = self.reference(**problem)
        return {"": answer} if isinstance(answer, Expected) else answer

    def _solve_distinct(self, problem: Arguments) -> Fields:
        """A large grid repeats a few cases, and each is solved once."""
        names, shape = self.arrays(problem), self.shape(problem)
        rows = np.stack(np.broadcast_arrays(*(problem[name] for name in names)), -1)
        keys = np.ascontiguousarray(rows).view(f"V{8 * len(names)}").ravel()
        _, first, which = np.unique(keys, return_index=True, return_inverse=True)
        columns = rows.reshape(-1, len(names))[first].T
        fields = self.solve(problem | dict(zip(names, columns, strict=True)))
        return {name: right[which.reshape(shape)] for name, right in fields.items()}

    def results(self, outcome: Outcome) -> Mapping[str, Any]:
        """What is held to the reference."""
        return outcome.values

    def wrong_answer(self, problem: Arguments, name: str, got: Any) -> WrongAnswer:
        quantity = f"{self.name}.{name}" if name else self.name
        return WrongAnswer(quantity, problem, got, lambda **p: self.solve(p)[name])

    def misprint(self, call: Call, outcome: Outcome) -> Misprint | None:
        """What is wrong with the printed text, if anything."""
        if echo := re.match(r"(\w+) =", outcome.printed):
            summary = f"prints the variable {echo[1]}, and should print nothing"
            return Misprint(summary, echoed=echo[1], printed=echo[0])
        if text := outcome.printed.strip():
            line = text.splitlines()[0][:60]
            return Misprint(f"prints {line!r}, and should print nothing", printed=line)
        return None

    def unjudged(self, call: Call, outcome: Outcome) -> list[str]:
        """What only the other twin can be held against."""
        return []

    def disagreement(
        self, octave: Outcome, python: Outcome
    ) -> dict[Language, Misprint]:
        """How twins that are both right still differ, under those who are to blame."""
        return {}

    def command(self, call: Call, language: Language) -> list[str]:
        """A command that repeats the call, if no expression does."""
        return []
