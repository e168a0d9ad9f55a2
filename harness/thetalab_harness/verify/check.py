"""What a suite hands to the engine: checks, each a target with its cases and rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ..bridge.calls import Call, Problem, Reply, Script
from ..bridge.languages import Code, Language, Place
from ..bridge.outline import Outline
from .expected import Fields

type Arguments = dict[str, Any]
type Results = Mapping[str, Any]  # arrays and texts, by paths such as out2.a


class Refusal(NamedTuple):
    """The error that a bad argument must meet, and what its message must name."""

    identifier: Code  # how it starts
    argument: str = ""
    value: float | None = None
    position: int | None = None  # from 0


@dataclass(frozen=True)
class Case:
    """One call. With arrays that broadcast, it counts as `size` cases."""

    arguments: Arguments
    code: Code | None = None  # in place of the check's own, with {name} for each
    size: int = 1
    refusal: Refusal | None = None
    shrinkable: bool = True


@dataclass(frozen=True)
class Flaw:
    """One thing that one side got wrong. words.py makes a sentence of it."""

    kind: Literal[
        "value",
        "shape",
        "type",
        "missing",
        "changed",
        "text",
        "refusal",
        "problem",
    ]
    path: str = ""  # of the result, or the argument or variable at fault
    index: int = 0  # of the first wrong element, counted by rows
    detail: str = ""
    problem: Problem | None = None
    line: str = ""  # of the printed text
    echoed: bool = False  # Octave printed the variable, for want of a semicolon
    mutual: bool = False  # the sides differ, and nothing says which is right


@dataclass(eq=False)
class Judgement:
    case: Case
    replies: Mapping[Language, Reply]
    results: Mapping[Language, Results] = field(default_factory=dict)
    expected: dict[Language, Fields] = field(default_factory=dict)
    flaws: dict[Language, Flaw] = field(default_factory=dict)
    # The largest error in tolerances: of each side, and "between" the two.
    worst: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # on what had no reference


class Diagnosis(NamedTuple):
    mistake: str = ""
    hint: str = ""
    places: Sequence[Place] = ()


class Check:
    """A function or script. Both languages are compared with its exact reference."""

    name: str
    reference_needs_results = False  # then it cannot work while the two sides do
    steps = ""  # the argument, if any, that counts the steps of an iteration

    def planned(self) -> int:
        raise NotImplementedError

    def batches(self) -> Iterator[list[Case]]:
        raise NotImplementedError

    def call(self, case: Case, language: Language) -> Call | Script:
        raise NotImplementedError

    def results(self, replies: Mapping[Language, Reply]) -> Mapping[Language, Results]:
        """The outputs of the sides that gave any, flattened."""
        raise NotImplementedError

    def expect(self, case: Case, results: Results) -> Fields:
        """What must come out. The results are the side's own."""
        raise NotImplementedError

    def reproduction(self, case: Case, language: Language) -> str:
        raise NotImplementedError

    def replay(self) -> str:
        """The command that runs the same cases again."""
        return ""

    # Rules, beyond the values.

    def form_flaw(self, judgement: Judgement, side: Language) -> Flaw | None:
        """Of types and exact shapes."""
        return None

    def text_flaw(self, judgement: Judgement, side: Language) -> Flaw | None:
        """Of what a side printed, once its values are right."""
        return None

    def compare_sides(self, judgement: Judgement) -> None:
        """Add the flaws and notes that only show between two sides with none."""

    # Explaining a failure.

    def smaller(self, case: Case, flaw: Flaw) -> Iterator[Arguments]:
        """Arguments of smaller size, the smallest first."""
        return iter(())

    def allows(self, arguments: Arguments) -> bool:
        return True

    def is_slow(self, arguments: Arguments) -> bool:
        """Too slow to be one of the many tries that make a case smaller."""
        return False

    def is_plain_at_zero(self, argument: str) -> bool:
        """For most arguments 0 is a special case, which makes a poor example."""
        return False

    def diagnose(self, failures: Sequence[Judgement], side: Language) -> Diagnosis:
        """The known mistake behind these. The first is the one that is shown."""
        return Diagnosis()


@dataclass(frozen=True)
class Suite:
    checks: Sequence[Check]
    # With these, a fault is traced to the function that it comes from, and to its line.
    outlines: Mapping[Language, Outline] = field(default_factory=dict)
    stops_at_a_flaw: bool = False
    batches_ahead: int = 20
