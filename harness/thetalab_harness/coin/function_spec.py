"""What one function of the twins takes and gives. Its cases are made from this."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.random import Generator

from ..bridge.languages import Code
from ..verify.check import Arguments, Case, Check
from ..verify.expected import Expected, Fields
from .domains import Domain
from .plan import Plan


@dataclass(kw_only=True, eq=False)
class FunctionSpec(Check):
    """A function's arguments, their domains, its examples and its exact reference."""

    name: str
    signature: Mapping[str, Domain]
    reference: Callable[..., Expected | Fields]
    draw: Callable[[Generator, int], Sequence[Arguments]]  # that many cases in all
    random_cases: int  # by default
    known: Sequence[Sequence[Any]]  # always tried; the first is the plainest
    small_integers: Sequence[Any] = ()  # arguments to try as int8 and as singles
    slow: Callable[[Generator], Sequence[Sequence[Any]]] = lambda _: ()  # --thorough
    defaults: Mapping[str, float | str] = field(default_factory=dict)  # or a name
    together: Callable[..., Any] = lambda **_: True  # a rule across arguments
    extra: Callable[[Any], Sequence[Case]] = lambda _: ()
    # Cases for the round values that moving one argument at a time cannot reach.
    more_landmarks: Callable[[Any], Iterable[Arguments]] = lambda _: ()
    column: bool = False  # whether Octave gives a vector as a column
    exact_forms: bool = True  # whether arrays, types and refusals are demanded
    by_keyword: bool = True  # whether Python's names for the arguments are
    plan: Plan = field(default_factory=Plan)

    @property
    def domains(self) -> Mapping[str, Domain]:
        """Every name that a case may set."""
        return self.signature

    def code(self, arguments: Iterable[str], **special: Code) -> Code:
        """The call, with some arguments written in a special way."""
        given = [name for name in self.signature if name in arguments]
        written = [special.get(n) or Code(f"{{{n}}}", f"{{{n}}}") for n in given]
        return Code(
            *(f"{self.name}({', '.join(w[side] for w in written)})" for side in (0, 1))
        )

    def named(self, values: Sequence[Any]) -> Arguments:
        return {
            name: np.array(value, float) if np.ndim(value) else float(value)
            for name, value in zip(self.domains, values, strict=False)
        }

    def case(self, arguments: Arguments) -> Case:
        return Case(
            arguments, size=max(np.prod(self.shape(arguments), dtype=int).item(), 1)
        )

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
