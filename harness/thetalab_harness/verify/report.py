"""What a run of a suite found."""

from dataclasses import dataclass, field

from ..bridge.languages import Language, Place
from .check import Diagnosis, Flaw, Judgement


@dataclass(frozen=True)
class Fault:
    """One mistake, with the smallest case that shows it, if it takes a case."""

    function: str
    blame: list[Language]
    flaw: Flaw
    places: list[Place] = field(default_factory=list)
    shown: Judgement | None = None
    first_wrong_step: int | None = None
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    reproduce: dict[Language, str] = field(default_factory=dict)
    replay: str = ""


@dataclass
class CheckResult:
    name: str
    cases: int = 0  # that counted
    seconds: float = 0.0
    worst: dict[str, float] = field(default_factory=dict)  # errors, in tolerances
    blame: list[Language] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    caused_by: list[str] = field(default_factory=list)  # the checks that explain it
    notes: list[str] = field(default_factory=list)
    first_case: Judgement | None = None  # if it passed

    @property
    def passed(self) -> bool:
        return self.cases > 0 and not self.blame
