"""What a course consists of: exercises, their parts, and variants of solutions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..bridge.languages import Language
from ..engine.trials import Tolerance
from ..inputs.declared import arguments_among
from ..inputs.grammar import Input
from .source_files import File


@dataclass(frozen=True, eq=False)
class Variant:
    """A known mistake, or another accepted solution.

    It is a file of its own, or a change to the model solution. A mistake may also be
    known only by the error that it causes.
    """

    key: str  # where the course file lists it
    message: str  # the hint, or the note for an accepted solution
    name: str = ""  # for counting over a class
    part: str = ""  # the only one in which it is looked for
    solution: File | None = None
    replace: Sequence[tuple[str, str]] = ()  # old and new text
    set: Mapping[str, str] = field(default_factory=dict)  # an expression by variable
    error: str = ""  # a pattern for the message and the line of code


@dataclass(frozen=True, eq=False)
class Part:
    """What earns points as a whole. A function exercise has one."""

    name: str
    points: float
    title: str  # what messages call it
    tolerance: Tolerance = Tolerance(1e-6, 0)  # noqa: RUF009
    allow: Sequence[str] = ()
    forbid: Sequence[str] = ()
    require: Sequence[str] = ()
    given: Sequence[Input] = ()
    result: Sequence[str] = ()
    random: bool = False
    within: Sequence[Input] = ()  # ranges that random results must never leave
    arguments: Sequence[Input] = ()  # with which the results are called, as functions
    up_to_a_constant: Sequence[str] = ()  # those of the functions that may be shifted
    average_of: str = ""  # the variable that counts the terms of a random average
    optional: bool = False  # if so, the exercise can pass without it

    @property
    def given_names(self) -> list[str]:
        """The variables that go into it."""
        return [each.name for each in arguments_among(self.given)]


@dataclass(frozen=True, eq=False)
class Exercise:
    """A function, a script, or something that is marked by hand."""

    name: str
    parts: Sequence[Part]
    solution: File | None = None
    translation: File | None = None  # the solution in the other language
    helpers: Sequence[File] = ()  # the other files beside the solution
    files: Sequence[File] = ()  # data that the students get too
    inputs: Sequence[Sequence[Input]] = ()  # a function is tried on each list
    mistakes: Sequence[Variant] = ()
    accepted: Sequence[Variant] = ()
    free: Sequence[Input] = ()  # variables to which students may give other values
    other_names: Mapping[str, str] = field(
        default_factory=dict
    )  # patterns, by variable
    may_omit: Sequence[str] = ()  # results that students need not store
    functions: Sequence[str] = ()  # the names of the course's function exercises
    starters: dict[Language, str] = field(default_factory=dict)  # made from the markers

    @property
    def points(self) -> float:
        """Of all its parts."""
        return sum(part.points for part in self.parts)

    @property
    def is_script(self) -> bool:
        """True if it is judged by its variables."""
        return bool(self.parts[0].result)

    @property
    def results(self) -> list[str]:
        """The variables that its parts read."""
        return [name for part in self.parts for name in part.result]

    @property
    def roots(self) -> list[str]:
        """The given variables that no part computes."""
        names = (name for part in self.parts for name in part.given_names)
        return [name for name in dict.fromkeys(names) if name not in self.results]

    def producer(self, name: str) -> Part | None:
        """The part that computes a variable."""
        return next((part for part in self.parts if name in part.result), None)

    def ancestors(self, part: Part) -> list[Part]:
        """The parts whose results go into this one, directly or not, nearest first."""
        found = [part]
        for each in found:
            producers = filter(None, map(self.producer, each.given_names))
            found += [other for other in dict.fromkeys(producers) if other not in found]
        return found[1:]

    def inputs_to_set(self, part: Part) -> list[Input]:
        """The INPUTs of a part and its ancestors, less the results that are only read.

        Those are the results that stand in `given` by their names alone.
        """
        found: dict[str, Input] = {}
        for each in (part, *self.ancestors(part)):
            for given in each.given:
                if given.text != given.name or given.name not in self.results:
                    found.setdefault(given.name, given)
        return list(found.values())


@dataclass(frozen=True)
class Course:
    """All the exercises that are handed in together."""

    title: str
    exercises: Sequence[Exercise]
