"""What a run of the checks found."""

from dataclasses import dataclass, field
from pathlib import Path

from ..bridge.sources import Language, Sources


@dataclass(frozen=True)
class Place:
    file: Path
    line: int


@dataclass(frozen=True)
class Fault:
    """One mistake, explained once."""

    function: str
    blame: list[Language]
    summary: str
    places: list[Place] = field(default_factory=list)
    case: str = ""
    first_wrong_step: int | None = None
    expected: str = ""
    got: dict[Language, str] = field(default_factory=dict)
    mistake: str = ""
    hint: str = ""
    reproduce: dict[Language, str] = field(default_factory=dict)
    replay: str = ""

    @property
    def title(self) -> str:
        sides = " and ".join(language.title() for language in self.blame)
        sides = f"both {sides}" if len(self.blame) > 1 else sides
        return f"{self.function}, in {sides}, {self.summary}"


@dataclass(frozen=True)
class Example:
    """A check's first case. Its results go by "octave", "python" and "exact"."""

    call: dict[Language, str]
    results: dict[str, dict[str, list[float]]]
    printed: dict[Language, str]


@dataclass
class CheckResult:
    name: str
    cases: int = 0
    seconds: float = 0.0
    worst: dict[str, float] = field(default_factory=dict)  # errors, in tolerances
    blame: list[Language] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    caused_by: list[str] = field(default_factory=list)  # the checks that explain it
    twins_only: list[str] = field(default_factory=list)  # what has no reference
    example: Example | None = None

    @property
    def passed(self) -> bool:
        return self.cases > 0 and not self.blame


@dataclass(frozen=True)
class Report:
    seed: int
    sources: Sources
    versions: dict[str, str]
    checks: list[CheckResult]
    classroom: bool = False  # whether that was all that was asked
    passes_classroom: bool = False  # although it fails

    @property
    def passed(self) -> bool:
        return bool(self.checks) and all(check.passed for check in self.checks)

    @property
    def cases(self) -> int:
        return sum(check.cases for check in self.checks)

    @property
    def faults(self) -> list[Fault]:
        return [fault for check in self.checks for fault in check.faults]
