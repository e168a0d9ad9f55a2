"""Add up the trials of a comparison, keeping only what its report needs."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..bridge.calls import Reply
from ..inputs.base import count_elements
from .equality import weigh
from .pairing import output_of
from .sides import ROLES, Role
from .trials import NOTHING, OUTSIDE, UNSTABLE, Contest, Mismatch, Status, Trial

RANKS: dict[Status, int] = {"open": 0, "maybe rounding": 1, "tie": 2, "differs": 3}
KEPT_EXAMPLES, KEPT_FAILURES, KEPT_LARGEST, KEPT_UNSTABLE = 40, 12, 4, 40
ENOUGH = 0.25  # of the cases must be compared for a verdict
KEPT_USUAL = 150

Failure = tuple[Trial, Mismatch]


def error_of(failure: Failure, relative: bool = False) -> float:
    """The largest finite difference in a mismatch, if it is one of numbers."""
    trial, mismatch = failure
    if mismatch.gaps is None:
        return 0.0
    errors = mismatch.gaps
    if relative:
        with np.errstate(all="ignore"):
            errors = errors / abs(trial.leaves[mismatch.path].reference.ravel() + 0.0)
    return float(errors[np.isfinite(errors)].max(initial=0))


@dataclass
class Finding:
    """All that was seen of one output that differs, or of a side that alone fails."""

    status: Status = "open"  # the worst so far
    failures: list[Failure] = field(default_factory=list)  # the first with that status
    largest: list[Failure] = field(default_factory=list)  # these may still be open

    def add(self, failure: Failure) -> None:
        """Take note of one more case."""
        status = failure[1].status
        if RANKS[status] > RANKS[self.status]:
            self.status, self.failures = status, []
        if status == self.status and len(self.failures) < KEPT_FAILURES:
            self.failures.append(failure)
        ranked = sorted([*self.largest, failure], key=error_of, reverse=True)
        self.largest = ranked[:KEPT_LARGEST]

    def largest_failure(self) -> Failure:
        """The one with the largest error, of those that the rule has weighed."""
        weighed = [
            (trial, mismatch)
            for trial, mismatch in self.largest
            if mismatch in trial.mismatches and mismatch.status != "open"
        ]
        return max([*self.failures, *weighed], key=error_of)


def subject_of(trial: Trial, mismatch: Mismatch) -> tuple[str, ...]:
    """What a finding is about. All the items of a list or cell are one subject."""
    if mismatch.kind == "fails":
        return ("fails", *trial.problems)
    kind = "changed" if mismatch.kind == "changed" else "output"
    return kind, re.sub(r"\{\d+\}", "{}", mismatch.path)


class Tally:
    """What a comparison has found so far."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.compared = 0
        self.set_aside = Counter[str]()
        self.first_set_aside: dict[str, Trial] = {}
        self.findings: dict[tuple[str, ...], Finding] = {}
        self.examples: list[Trial] = []  # the first trials that were compared
        self.usual: list[
            Trial
        ] = []  # more of the first, with only the lines that they ran
        self.outputs: dict[str, None] = {}  # that were compared, in order
        self.ran: dict[Role, set[Any]] = {role: set() for role in ROLES}
        self.shapes: dict[str, set[tuple[int, ...]]] = {}  # of the array arguments
        self.omitted: set[int] = set()  # the numbers of arguments in shorter calls
        self.allowed_ties = self.forgiven = 0  # cases
        self.largest_forgiven = 0.0
        self._usual_lines: dict[Role, set[Any]] = {role: set() for role in ROLES}
        self._unstable: dict[tuple[frozenset[Any], ...], list[Trial]] = {}  # by lines

    @property
    def cases(self) -> int:
        """Those that were compared, and those that were set aside."""
        return self.compared + self.set_aside.total()

    @property
    def has_enough(self) -> bool:
        """True if enough of the cases were compared for a verdict."""
        return self.compared >= max(ENOUGH * (self.cases - self.set_aside[OUTSIDE]), 1)

    @property
    def has_a_difference(self) -> bool:
        """True once the two sides are known to differ."""
        return any(each.status in ("tie", "differs") for each in self.findings.values())

    def add(self, trials: Sequence[Trial]) -> None:
        """Weigh and count trials.

        An output that is known to differ is not weighed again.
        """
        start, size = 0, 1 if trials and trials[0].is_slow else 4
        while start < len(trials):
            group = trials[start : start + size]
            weigh(
                self.contest,
                [t for t in group if t.mismatches and not self._is_known(t)],
            )
            for trial in group:
                self._count(trial)
            start, size = start + size, 4 * size

    def finish(self) -> None:
        """Weigh what was put off, once all the cases are in."""
        has_usual_cases = self.has_enough
        if not has_usual_cases and self.set_aside[UNSTABLE] > self.cases / 2:
            # Where nearly every answer is unstable, a few will seem stable by chance.
            self.findings = {k: v for k, v in self.findings.items() if k[0] != "output"}
        unstable = [trial for alike in self._unstable.values() for trial in alike]
        for trial in unstable if has_usual_cases else ():
            if any(trial.replies[role].ran - self._usual_lines[role] for role in ROLES):
                # A side has a line of its own for such inputs, so its answer is meant.
                again = self.contest.trial(trial.case, *trial.replies.values())
                weigh(self.contest, [again], may_set_aside=False)
                self.set_aside -= Counter([UNSTABLE])
                self._count(again)
        largest = (
            t
            for each in self.findings.values()
            for t, _ in each.largest
            if not t.is_slow
        )
        weigh(self.contest, list(dict.fromkeys(largest)))

    def _is_known(self, trial: Trial) -> bool:
        """Whether weighing could only confirm what was found already."""
        found = [
            self.findings.get(subject_of(trial, each)) for each in trial.mismatches
        ]
        needed = (
            1
            if trial.is_slow
            else min(3 + self.set_aside[UNSTABLE] // 4, KEPT_FAILURES)
        )
        return all(
            e and e.status == "differs" and len(e.failures) >= needed for e in found
        )

    def _count(self, trial: Trial) -> None:
        if trial.set_aside in ("", NOTHING):  # the two gave the same empty result
            self._note_what_was_tried(trial)
        if reason := trial.set_aside:
            self.set_aside[reason] += 1
            self.first_set_aside.setdefault(reason, trial)
            if reason == UNSTABLE and len(self._unstable) < KEPT_UNSTABLE:
                lines = tuple(reply.ran for reply in trial.replies.values())
                if len(alike := self._unstable.setdefault(lines, [])) < KEPT_FAILURES:
                    alike.append(trial)
            return

        self.compared += 1
        if len(self.examples) < KEPT_EXAMPLES:
            self.examples.append(trial)
            self.outputs |= dict.fromkeys(map(output_of, trial.leaves))
        if trial.forgiven:
            self.forgiven += 1
            self.largest_forgiven = max(self.largest_forgiven, trial.forgiven)
        if trial.mismatches and drop_allowed_ties(self.contest, [trial]):
            self.allowed_ties += 1
        for mismatch in trial.mismatches:
            subject = subject_of(trial, mismatch)
            self.findings.setdefault(subject, Finding()).add((trial, mismatch))

    def _note_what_was_tried(self, trial: Trial) -> None:
        for role, reply in trial.replies.items():
            self.ran[role] |= reply.ran
            if not (trial.mismatches or trial.replies["reference"].singular):
                self._usual_lines[role] |= reply.ran
        for name, value in trial.case.arguments.items():
            if isinstance(value, np.ndarray) and value.ndim:
                self.shapes.setdefault(name, set()).add(value.shape)
        if not trial.case.extension and len(self.usual) < KEPT_USUAL:
            light = {
                r: Reply(ran=x.ran, steps=x.steps) for r, x in trial.replies.items()
            }
            is_small = count_elements(trial.case.arguments) <= 1000
            self.usual += [Trial(trial.case, light)] if is_small else []
        if trial.case.extension == "omitted":
            self.omitted.add(len(trial.case.arguments))


def drop_allowed_ties(contest: Contest, trials: Iterable[Trial]) -> bool:
    """Remove the mismatches that `--allow ties` accepts. True if there were any."""
    dropped = False
    for trial in trials:
        for mismatch in list(trial.mismatches):
            if mismatch.status == "tie" and contest.conventions.allows(
                "ties", mismatch.path
            ):
                trial.mismatches.remove(mismatch)
                dropped = True
    return dropped
