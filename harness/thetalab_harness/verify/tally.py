"""Add up a check's judgements, keeping only what its report needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..bridge.sources import LANGUAGES, Language
from ..bridge.twin import NOT_RUN
from .check import Check
from .judge import Finding, Judgement
from .report import CheckResult, Example

KEPT_FAILURES = 12  # for each twin and check: enough to name the mistake


@dataclass
class Tally:
    """A check's result so far, with its first failures."""

    check: Check
    result: CheckResult
    failures: dict[Language, list[Judgement]] = field(default_factory=dict)

    def add(self, judgement: Judgement) -> None:
        if not self.result.cases and not judgement.findings:
            self.result.example = _example(self.check, judgement)
        self.result.cases += judgement.case.size
        for what in judgement.unjudged:
            if what not in self.result.twins_only and len(self.result.twins_only) < 20:
                self.result.twins_only.append(what)
        for side, error in judgement.worst.items():
            self.result.worst[side] = max(error, self.result.worst.get(side, 0))
        for side, finding in judgement.findings.items():
            kept = self.failures.setdefault(side, [])
            if kept and _vagueness(finding) < _vagueness(kept[0].findings[side]):
                kept.clear()
            if not kept or (len(kept) < KEPT_FAILURES and not _vagueness(finding)):
                kept.append(judgement)

    def first(self, side: Language) -> Finding:
        return self.failures[side][0].findings[side]


def _vagueness(finding: Finding) -> int:
    """The most telling failure is the one to report."""
    return 2 if finding.problem == NOT_RUN else int(finding.either)


def _example(check: Check, judgement: Judgement) -> Example:
    exact = judgement.expected["octave"]
    values: dict[str, Mapping[str, Any]] = {
        **{
            side: check.results(outcome) for side, outcome in judgement.outcomes.items()
        },
        "exact": {name: expected.value for name, expected in exact.items()},
    }
    return Example(
        {side: judgement.case.call.written(side) for side in LANGUAGES},
        {
            name: {k: v[name].ravel().tolist() for k, v in values.items()}
            for name in exact
        },
        {side: outcome.printed for side, outcome in judgement.outcomes.items()},
    )
