"""Turn a failing case into a small, round one that fails in the same way."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ..inputs.base import count_elements
from ..verify.check import Arguments
from ..verify.rounder import rounder_arguments
from .equality import weigh
from .tally import Failure, subject_of
from .trials import Contest, Mismatch, Trial

WEIGHED_AT_ONCE = 3  # of the alternatives in one group that seem to fail too


class Shrinker:
    """Shrinks one failure, until there is nothing to gain or its time is up."""

    def __init__(self, contest: Contest, failure: Failure, seconds: float) -> None:
        self.contest, self.failure = contest, failure
        self.deadline = time.monotonic() + seconds
        if failure[0].is_slow or not contest.sides["reference"].is_live:
            self.deadline = 0

    @property
    def arguments(self) -> Arguments:
        """Those of the smallest failing case so far."""
        return self.failure[0].case.arguments

    def make_smaller(self) -> Failure:
        """Shrink the sizes of the arrays."""
        while self._improve(self.contest.inputs.smaller(self.arguments)):
            pass
        return self.failure

    def make_rounder(self) -> Failure:
        """Make the numbers rounder. The sizes stay as they are."""
        sizes = self.contest.inputs.sizes

        def others() -> Arguments:
            return {name: v for name, v in self.arguments.items() if name not in sizes}

        if count_elements(self.arguments) <= 10_000:
            for group in rounder_arguments(others):
                self._improve(self.arguments | arguments for arguments in group)
        return self.failure

    def _improve(self, alternatives: Iterable[Arguments]) -> bool:
        if time.monotonic() > self.deadline:
            return False
        trial, mismatch = self.failure
        allowed = filter(self.contest.inputs.allows, alternatives)
        trials = self.contest.run([replace(trial.case, arguments=a) for a in allowed])
        if any(p.ends_process for each in trials for p in each.problems.values()):
            self.deadline = 0
        wanted = _signature(trial, mismatch)
        alike = [
            (t, m) for t in trials for m in t.mismatches if _signature(t, m) == wanted
        ]
        for start in range(0, len(alike), WEIGHED_AT_ONCE):
            if time.monotonic() > self.deadline:
                break
            group = alike[start : start + WEIGHED_AT_ONCE]
            weigh(self.contest, list(dict.fromkeys(t for t, _ in group)))
            for new_trial, new in group:
                if new in new_trial.mismatches and new.status == mismatch.status:
                    self.failure = new_trial, new
                    return True
        return False


def _signature(trial: Trial, mismatch: Mismatch) -> Any:
    """What must stay the same while a case shrinks."""
    errors = [problem.identifier for problem in trial.problems.values()]
    return subject_of(trial, mismatch), mismatch.kind, errors
