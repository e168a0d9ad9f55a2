"""What a comparison comes to: agree, differ, error or inconclusive, and why."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..bridge.calls import Reply
from ..bridge.languages import Place
from ..bridge.values import brief
from ..engine.pairing import is_opaque
from ..engine.sides import ROLES, Case, Role
from ..engine.tally import Tally, error_of
from ..engine.trials import (
    BOTH_FAIL,
    NOTHING,
    OPAQUE,
    OUTSIDE,
    UNSHARED,
    UNSTABLE,
    Trial,
)
from ..probes.lines import Reach, reach_of
from .differences import Difference
from .options import Options
from .printed import PRINTED
from .scripts import ScriptPair
from .targets import Target

Result = Literal["agree", "differ", "error", "inconclusive"]
REMEDIES = {
    BOTH_FAIL: "Change the INPUTs so that both sides accept them.",
    OUTSIDE: "Give it inputs that the reference accepts.",
    NOTHING: "Return the results, or choose INPUTs that leave none empty or NaN.",
    OPAQUE: "Return numbers, texts, lists or records, or use assert_agree's adapt=.",
    UNSHARED: "Draw it from rand or randn on both sides, or pass it in as an argument.",
    UNSTABLE: "Choose INPUTs with a better condition, or raise --rtol.",
}
SAME_NAMES = "Give the results the same names in both scripts, or print them."


@dataclass
class Comparison:
    """All that is known about one pair. report.py puts it into words."""

    targets: dict[Role, Target]
    options: Options
    tally: Tally
    scripts: ScriptPair | None = None
    differences: list[Difference] = field(default_factory=list)
    result: Result = "inconclusive"
    message: str = ""
    seconds: float = 0.0
    notes: list[str] = field(
        default_factory=list
    )  # on where its inputs or answers are from
    answers: list[list[tuple[Case, Reply]]] = field(default_factory=list)  # to record

    @property
    def name(self) -> str:
        """That of the reference."""
        reference = self.targets["reference"]
        return reference.name or reference.file.stem

    @property
    def passed(self) -> bool:
        """True if the two agree."""
        return self.result == "agree"

    def side_name(self, role: Role) -> str:
        """The side's language, or its role if both have one language."""
        languages = {target.language for target in self.targets.values()}
        return self.targets[role].language if len(languages) == 2 else role

    def subject(self, role: Role) -> str:
        """The side as the subject of a sentence."""
        name = self.side_name(role)
        return f"The {name}" if name == role else name.title()

    def reach(self, role: Role) -> Reach:
        """How many of the side's lines ran in the cases that were compared."""
        ran = self.tally.ran[role]
        return reach_of(self.targets[role].routines(ran), ran)

    @property
    def not_reached(self) -> list[Place]:
        """The lines of both sides that never ran. After an error, none are listed."""
        if self.result == "error":
            return []
        return [place for role in ROLES for place in self.reach(role).not_reached]


def count_of(count: int, noun: str = "case") -> str:
    """Such as "1 case" and "2,000 cases"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def without_differences(comparison: Comparison) -> tuple[Result, str]:
    """The result and its message, where no difference was found."""
    for find_doubt in (_too_few_cases, _only_constants, _maybe_rounding, _lines_left):
        if doubt := find_doubt(comparison):
            return "inconclusive", doubt
    tally, options = comparison.tally, comparison.options
    files = " and ".join(target.label for target in comparison.targets.values())
    within = f"{options.rtol:g}" + (
        f" and --atol {options.atol:g}" if options.atol else ""
    )
    what = count_of(tally.compared) + _listed(list(tally.outputs))
    return "agree", f"{files} agree in {what}, within {within} (seed {options.seed})."


def _listed(outputs: Sequence[str]) -> str:
    names = [name for name in outputs if not name.startswith(PRINTED)]
    parts = names if len(names) <= 8 else [*names[:8], f"{len(names) - 8} more"]
    if printed := len(outputs) - len(names):
        parts = [*parts, count_of(printed, PRINTED)]
    return f" on {', '.join(parts)}" if parts else ""


def _too_few_cases(comparison: Comparison) -> str:
    tally = comparison.tally
    # What cannot be compared is not made up for by the cases in which it is absent.
    blocking = [why for why in (OPAQUE, UNSHARED) if why in tally.set_aside]
    if not blocking and tally.has_enough:
        return ""
    reasons = sorted(
        tally.set_aside, key=lambda why: (why == OUTSIDE, -tally.set_aside[why])
    )
    why = (blocking or reasons)[0]
    remedy = SAME_NAMES if why == NOTHING and comparison.scripts else REMEDIES[why]
    example = example_of(comparison, tally.first_set_aside[why])
    return (
        f"{tally.compared:,} of {count_of(tally.cases)} could be compared: {why}. "
        f"{example}{remedy}"
    )


def _only_constants(comparison: Comparison) -> str:
    scripts, tally = comparison.scripts, comparison.tally
    if not (scripts and scripts.compares_only_constants(tally.examples[0])):
        return ""
    compared = _listed(list(tally.outputs)).removeprefix(" on ")
    return (
        f"Only constants that both scripts type in were compared: {compared}. "
        f"{SAME_NAMES}"
    )


def _maybe_rounding(comparison: Comparison) -> str:
    failures = [each.largest_failure() for each in comparison.tally.findings.values()]
    if not failures:
        return ""
    trial, mismatch = largest = max(failures, key=error_of)
    error, index = error_of(largest), int(mismatch.gaps.argmax())
    values = (
        brief(side.ravel()[index].item()) for side in trial.leaves[mismatch.path][1:]
    )
    digit = 10.0 ** math.floor(math.log10(error))
    atol = (math.floor(error / digit) + 2) * digit
    paths = ", ".join(dict.fromkeys(each.path for _, each in failures))
    return (
        f"The values of {paths} differ by at most {error:.1e}, as in "
        f"{' against '.join(values)}. That might be rounding, but the runs do not "
        "show it. "
        f"{example_of(comparison, trial)}If so small a difference does not matter, "
        f"give --atol {atol:.0e}"
    )


def _lines_left(comparison: Comparison) -> str:
    if not comparison.options.all_lines:
        return ""
    for target in comparison.targets.values():
        if not target.has_counters:
            return (
                f"The lines of {target.label} could not be measured, as --all-lines "
                "asks."
            )
    if not (lines := len(comparison.not_reached)):
        return ""
    return (
        f"The two agree in {count_of(comparison.tally.compared)}, but "
        f"{count_of(lines, 'line')} "
        "never ran, which --all-lines forbids. Widen the INPUTs to reach the "
        "lines below."
    )


def example_of(comparison: Comparison, trial: Trial) -> str:
    """A few sentences on a case that was not decided. Each ends in a space."""
    for role, reply in trial.replies.items():
        if reply.unshared:
            return f"{comparison.subject(role)} draws from {reply.unshared}. "
    case = ", ".join(f"{k} = {brief(v)}" for k, v in trial.case.arguments.items())
    sentences = [f"For example, {case}. "] if 0 < len(case) < 120 else []
    sentences += [
        f"{comparison.subject(role)}: {problem.message.rstrip('.')}. "
        for role, problem in trial.problems.items()
    ]
    opaque = [
        f"{comparison.subject(role)}'s {leaf.path} is {brief(value)}. "
        for leaf in trial.leaves.values()
        for role, value in zip(ROLES, leaf[1:], strict=True)
        if is_opaque(value)
    ]
    return "".join(sentences + opaque[:1])
