"""Test a guess at the cause of a difference, by running the candidate again."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..bridge.calls import Reply
from ..engine.equality import weigh
from ..engine.tally import RANKS, Failure, drop_allowed_ties, subject_of
from ..engine.trials import Contest, Mismatch, Trial
from ..verify.check import Arguments
from .targets import Target

LAST_DIGITS = 1e-11  # of the size of a result


@dataclass
class Experiments:
    """One difference, and the trials that an explanation of it must get right."""

    contest: Contest
    reference: Target
    candidate: Target
    failure: Failure
    evidence: list[Trial]  # the failure's trial is the first
    seconds: float  # that a search for the cause may take

    def mismatches_in(self, trial: Trial) -> list[Mismatch]:
        """Those that show that this difference is still there."""
        path = self.failure[1].path
        if self.failure[1].kind == "fails" or trial.problems:
            return [each for each in trial.mismatches if each.kind != "changed"]
        return [
            each
            for each in trial.mismatches
            if subject_of(trial, each) == subject_of(*self.failure)
            or _is_within(each.path, path)
            or _is_within(path, each.path)
        ]

    def is_gone(self, trials: Sequence[Trial], contest: Contest | None = None) -> bool:
        """Whether the difference is gone from these new trials of the evidence."""
        left = [trial for trial in trials if self.mismatches_in(trial)]
        # Weighing takes time, so one that is still wrong should show early.
        for group in (left[:1], left[1:]):
            weigh(contest or self.contest, group)
            drop_allowed_ties(self.contest, group)
            if any(self._remains(t, m) for t in group for m in self.mismatches_in(t)):
                return False
        return not trials[0].set_aside

    def _remains(self, trial: Trial, mismatch: Mismatch) -> bool:
        """A fix may leave the last digits different, or a tie of another cause."""
        if mismatch.status == "maybe rounding":
            size = np.nanmax(
                abs(trial.leaves[mismatch.path].reference + 0.0), initial=1
            )
            return bool(mismatch.gaps.max() > LAST_DIGITS * size)
        is_first = trial.case is self.failure[0].case
        return is_first or RANKS[mismatch.status] >= RANKS[self.failure[1].status]

    def rerun(
        self,
        trials: Sequence[Trial],
        change: Callable[[Arguments], Arguments] = dict,
        contest: Contest | None = None,
    ) -> list[Reply]:
        """The candidate's new replies, perhaps to changed arguments."""
        contest = contest or self.contest
        side = contest.sides["candidate"]
        given = [
            change(side.given(t.case, contest.inputs, contest.conventions))
            for t in trials
        ]
        calls = [
            side.call(a, t.case.seed, False, 0)
            for a, t in zip(given, trials, strict=True)
        ]
        return side.submit(calls).result()

    def judged(
        self, replies: Sequence[Reply], contest: Contest | None = None
    ) -> list[Trial]:
        """New trials of the evidence, with these replies as the candidate's."""
        return [
            (contest or self.contest).trial(
                old.case, old.replies["reference"], reply, learns=bool(contest)
            )
            for old, reply in zip(self.evidence, replies, strict=False)
        ]

    def is_mended_by_edits(self, edits: dict[Path, str]) -> bool:
        """Whether the candidate is right on all the evidence once its files read so."""
        side = self.contest.sides["candidate"]
        # The user's adapter need not cope with what an experiment gives.
        with side.trying(self.candidate.source, edits), suppress(Exception):
            first = self.rerun(self.evidence[:1])
            [trial] = self.judged(first)
            if self.is_no_better(trial):
                return False
            return self.is_gone(self.judged(first + self.rerun(self.evidence[1:])))
        return False

    def is_no_better(self, trial: Trial) -> bool:
        """Whether a new trial of the failure is wrong even before it is weighed."""
        old = self.failure[1].gaps
        return any(
            each.gaps is None
            or each.gaps.max() >= (1e-3 if old is None else old.max() / 100)
            for each in self.mismatches_in(trial)
        )

    def is_mended_by_allowing(self, *allowances: str) -> bool:
        """Whether the difference is one of these conventions."""
        conventions = self.contest.conventions.also_allowing(*allowances)
        contest = replace(self.contest, conventions=conventions)
        replies = [trial.replies["candidate"] for trial in self.evidence]
        if "pages-first" in allowances:  # it changes the arguments too
            replies = self.rerun(self.evidence, contest=contest)
        trials = self.judged(replies, contest)
        return not self.is_no_better(trials[0]) and self.is_gone(trials, contest)

    def is_mended_by_replies(self, replies: Sequence[Reply]) -> bool:
        """Whether the candidate would be right with these replies to the evidence."""
        trials = self.judged(replies)
        if trials[0].set_aside or self.mismatches_in(trials[0]):
            return False
        return not any(
            self.is_no_better(t) for t in trials if not t.replies["reference"].singular
        )


def _is_within(inner: str, outer: str) -> bool:
    return f"{inner}.".startswith((f"{outer}.", f"{outer}{{"))
