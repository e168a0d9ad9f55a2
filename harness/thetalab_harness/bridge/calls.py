"""What is asked of Octave or Python, and what comes back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .languages import Place

# Printed after each call, which tells whose output is whose.
SEPARATOR = "\x1e"
MOST_ELEMENTS = 10_000_000  # in one array that comes back


class Call(NamedTuple):
    """An expression, with {name} for each argument."""

    code: str
    arguments: Mapping[str, Any]
    outputs: int = 1  # to ask of Octave
    seed: int | None = None  # of the shared random stream
    measured: bool = False  # whether the reply tells the lines that ran, and the time
    rounding: int = 0  # 1 to 3 make Python's arithmetic round in one direction


class Script(NamedTuple):
    """A run of a script. Its one output is a record of the variables that it leaves."""

    file: str  # in the folder of the source
    # Each parameter's first value is kept as initial_NAME. None leaves it as it is.
    parameters: Mapping[str, float | None] = {}
    probes: Mapping[str, tuple[float, ...]] = {}  # functions, and where to try them
    largest: int = MOST_ELEMENTS  # a larger variable comes back as Opaque
    seed: int | None = None
    measured: bool = False  # these two are as for a Call
    rounding: int = 0


@dataclass(frozen=True)
class Problem:
    """Why a call gave no result. A "stop" is a call of exit or input."""

    kind: Literal[
        "error", "load", "stop", "timeout", "flood", "crash", "size", "not run"
    ]
    message: str
    identifier: str = ""  # Octave's, or the name of Python's exception
    places: tuple[Place, ...] = ()  # innermost first

    @property
    def ends_process(self) -> bool:
        return self.kind not in ("error", "load", "stop")


NOT_RUN = Problem("not run", "was not run")


@dataclass
class Reply:
    outputs: list[Any] = field(default_factory=list)
    problem: Problem | None = None
    printed: str = ""
    changed: str = ""  # an argument that Python changed in place
    singular: bool = False  # whether a singular matrix caused a warning or an error
    random: bool = False  # whether Python drew from the shared stream
    unshared: str = ""  # a law that it drew, which Octave would draw in its own way
    # The numbers of Octave's counters that ran, or Python's files and lines.
    ran: frozenset[Any] = frozenset()
    seconds: float = 0.0  # of CPU time
    steps: int = (
        0  # lines of Python that it ran; unlike the time, the same in every run
    )
