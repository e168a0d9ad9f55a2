"""Add up a check's judgements, keeping only what its report needs."""

from dataclasses import dataclass, field

from ..bridge.calls import NOT_RUN
from ..bridge.languages import Language
from .check import Check, Flaw, Judgement
from .report import CheckResult

KEPT_FAILURES = 12  # for each side: enough to name the mistake
KEPT_NOTES = 20


@dataclass
class Tally:
    """A check's result so far, with its first failures."""

    check: Check
    result: CheckResult
    failures: dict[Language, list[Judgement]] = field(default_factory=dict)

    def add(self, judgement: Judgement) -> None:
        result = self.result
        if not result.cases and not judgement.flaws:
            result.first_case = judgement
        result.cases += judgement.case.size
        for note in judgement.notes:
            if note not in result.notes and len(result.notes) < KEPT_NOTES:
                result.notes.append(note)
        for side, error in judgement.worst.items():
            result.worst[side] = max(error, result.worst.get(side, 0))
        for side, flaw in judgement.flaws.items():
            kept = self.failures.setdefault(side, [])
            if kept and _vagueness(flaw) < _vagueness(kept[0].flaws[side]):
                kept.clear()
            if not kept or (len(kept) < KEPT_FAILURES and not _vagueness(flaw)):
                kept.append(judgement)

    def first(self, side: Language) -> Flaw:
        return self.failures[side][0].flaws[side]

    @property
    def share_done(self) -> float:
        return min(self.result.cases / self.check.planned(), 1)


def _vagueness(flaw: Flaw) -> int:
    """The most telling failure is the one to report."""
    return 2 if flaw.problem == NOT_RUN else int(flaw.mutual)
