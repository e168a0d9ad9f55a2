"""The places in a script at which the grader can read a value, or set it.

octave_spots.py and python_spots.py add them by the same rules, and keep the lines.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from ..source_files import File, plain_name

type Kind = Literal[
    "assignment",
    "element",  # of an array or a list
    "loop variable",  # which takes values such as [0.1, 1]
    "counter",  # a loop variable that counts
    "after loop",  # these two are for each variable that the statement assigns
    "after block",
    "parameter",
    "expression",  # a value that is printed, returned or passed on
    "function",  # its definition
]
MOST_VARIABLES = 32  # after one loop or block
# The names in a statement that only types in a value, or makes room for one.
LITERAL = {"nan", "inf", "pi", "np", "numpy", "math", "float", "array", "true", "false"}
EMPTY = {"zeros", "empty", "full", "cell", "zeroslike", "emptylike"}
PLACE_IN_FORMAT = re.compile(r"%[-+ #0]*[\d.]*[a-zA-Z]|\{[^{}]*\}")


@dataclass(frozen=True, eq=False, kw_only=True)
class Spot:
    """One such place."""

    number: int  # from 1
    kind: Kind
    name: str  # of the variable or its field; empty for an expression
    file: File
    line: int
    reads: frozenset[str]  # the names in its statement, but for the targets
    loops: tuple[int, ...]  # those around it within its function, by their numbers
    in_branch: bool  # whether a run may pass it by
    is_aside: bool  # whether it belongs to a plot, or to another exercise
    ended_loop: int = 0  # the number of the loop that it comes after
    # The text that is printed before it, or before each of its numbers in turn.
    labels: tuple[str, ...] = ("",)
    is_listing: bool = False  # whether it is an array written as [a, b, c]
    parameters: tuple[str, ...] = ()  # of an Octave function

    @property
    def is_typed_in(self) -> bool:
        """True if it assigns a constant or an empty array."""
        names = set(map(plain_name, self.reads))
        is_plain = names <= LITERAL or (names & EMPTY and self.name not in self.reads)
        return self.kind == "assignment" and bool(is_plain)

    @property
    def is_fresh(self) -> bool:
        """True if it gives the variable a value that does not build on the last one."""
        kinds = ("assignment", "element", "loop variable")
        return self.kind in kinds and self.name not in self.reads


class SpotList:
    """Collects the spots of one program, while its files are walked through."""

    def __init__(self, other_exercises: Collection[str]) -> None:
        self.spots: list[Spot] = []
        self.file: File
        self.loops: tuple[int, ...] = ()
        self.in_branch = self.is_aside = False
        self.last_text = ""  # that was printed
        self._other_exercises = set(map(plain_name, other_exercises))
        self._aside = set[str]()  # the variables that hold such statements' results
        self._loop_count = 0

    def add(
        self, kind: Kind, name: str, line: int, reads: Iterable[str], **more: Any
    ) -> int:
        """Note a spot at the present place, and return its number."""
        spot = Spot(
            number=len(self.spots) + 1,
            kind=kind,
            name=name,
            file=self.file,
            line=line,
            reads=frozenset(reads),
            loops=self.loops,
            in_branch=self.in_branch,
            is_aside=self.is_aside,
            **more,
        )
        self.spots.append(spot)
        return spot.number

    def take_label(self) -> str:
        """The text that was printed last, which labels only one value."""
        label, self.last_text = self.last_text, ""
        return label

    def new_loop(self) -> int:
        """A number for one more loop."""
        self._loop_count += 1
        return self._loop_count

    def is_other_exercise(self, name: str) -> bool:
        """True for a function that is marked in its own row."""
        return plain_name(name) in self._other_exercises

    def begin_statement(
        self, reads: Collection[str], assigns: Iterable[str], plots: bool
    ) -> bool:
        """Whether a statement is aside from the script's own work, and may fail freely.

        That is so if it plots, calls another exercise, or uses a result of either.
        """
        self.is_aside = plots or any(
            name in self._aside or self.is_other_exercise(name) for name in reads
        )
        if self.is_aside:
            self._aside.update(assigns)
        else:
            self._aside.difference_update(assigns)
        return self.is_aside


def labels_in(template: str) -> list[str]:
    """The text before each place for a value in a format, such as that of printf."""
    return PLACE_IN_FORMAT.split(re.sub(r"\\[nt]|%%", " ", template))


def variable_of(target: str) -> str:
    """The name by which we know a target: x for x(k), and n for s.n or s["n"]."""
    if key := re.search(r"""\[['"](\w+)['"]\]$""", target):
        return key[1]
    while target != (shorter := re.sub(r"[(\[{][^()\[\]{}]*[)\]}]", "", target)):
        target = shorter
    return target.rpartition(".")[2].strip()
