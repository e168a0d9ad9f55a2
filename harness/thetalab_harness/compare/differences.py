"""From what a search found to differences: small cases, with their causes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..engine.shrink import Shrinker
from ..engine.sides import Role
from ..engine.tally import RANKS, Failure, Finding, Tally
from ..inputs.base import count_elements
from ..verify.check import Diagnosis
from .diagnosis import diagnose
from .divergence import Assignment, find_divergence
from .experiments import Experiments
from .targets import Target

MOST_EXPLAINED = 4  # the other differences keep the case in which they were found
FIRST_SECONDS, LATER_SECONDS = 4, 1.5  # for each step in explaining a difference


@dataclass
class Difference:
    """One output that differs, an argument that is changed, or a side that fails."""

    shown: Failure  # the smallest case
    largest: Failure  # the case with the largest error
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    divergence: dict[Role, Assignment] | None = None


def explain(tally: Tally, targets: Sequence[Target]) -> list[Difference]:
    """A difference for each finding that is more than rounding, the plainest first."""
    findings = [
        each for each in tally.findings.values() if each.status in ("tie", "differs")
    ]
    order = {name: k for k, name in enumerate(tally.outputs)}

    def rank(finding: Finding) -> tuple[int, bool, int]:
        mismatch = finding.failures[0][1]
        output = mismatch.path.split(".")[0].split("{")[0]
        return -RANKS[finding.status], mismatch.kind == "changed", order.get(output, -1)

    findings.sort(key=rank)
    return [
        _explained(finding, tally, targets, LATER_SECONDS if k else FIRST_SECONDS)
        if k < MOST_EXPLAINED or finding.failures[0][1].kind == "changed"
        else Difference(finding.failures[0], finding.largest_failure())
        for k, finding in enumerate(findings)
    ]


def _size(failure: Failure) -> tuple[bool, int]:
    """The plainest case is small, and is one that the user declared."""
    case = failure[0].case
    return bool(case.extension), count_elements(case.arguments)


def _explained(
    finding: Finding, tally: Tally, targets: Sequence[Target], seconds: float
) -> Difference:
    contest, (reference, candidate) = tally.contest, targets
    shrinker = Shrinker(contest, min(finding.failures, key=_size), seconds)
    small, shown = shrinker.make_smaller(), shrinker.make_rounder()

    trials = dict.fromkeys(
        [shown[0], *(t for t, _ in finding.failures), *tally.examples]
    )
    evidence = [
        trial
        for trial in trials
        if trial is shown[0] or "reference" not in trial.problems
    ]
    difference = Difference(shown, finding.largest_failure())
    difference.diagnosis = diagnose(
        Experiments(contest, reference, candidate, shown, evidence, 2 * seconds)
    )
    can_log = contest.sides["reference"].is_live and shown[1].gaps is not None
    if can_log and not difference.diagnosis.mistake:
        experiments = Experiments(
            contest, reference, candidate, small, [small[0]], seconds
        )
        difference.divergence = find_divergence(experiments, shown)
    return difference
