"""Look for a difference: on the declared inputs, and then on others."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice

import numpy as np

from ..bridge.calls import Reply
from ..inputs.base import count_elements
from .extensions import Extensions
from .nudges import find_indices
from .plan import Plan
from .sides import ROLES, Case
from .tally import Tally
from .trials import Contest, Trial

FIRST_BATCH, LARGEST_BATCH, BATCH_ELEMENTS, BATCH_SECONDS = 40, 1000, 500_000, 2
USUAL_FIRST = 150  # cases at most, before the search goes beyond what was declared
CASES_AFTER_A_DIFFERENCE = 300  # in all, to find the other outputs that differ
ALWAYS_MEASURED = 1000  # cases; after these, lines are measured only if some are left


def usual_cases(contest: Contest, seed: int) -> Iterator[Case]:
    """The endless series of cases from the declared inputs."""
    rng = np.random.Generator(np.random.PCG64(seed))
    for number in count():
        case_seed = int(rng.random() * 2**32)
        yield Case(contest.inputs.draw(rng, number), case_seed)


class Search:
    """Runs the cases of one comparison, and keeps the tally."""

    def __init__(
        self, contest: Contest, plan: Plan, progress: Callable[[float], None]
    ) -> None:
        self.contest, self.plan, self.progress = contest, plan, progress
        self.tally = Tally(contest)
        self.broken: Trial | None = None  # in which a side could not run at all
        self._usual = usual_cases(contest, plan.seed)
        self._batch_size, self._heaviest = FIRST_BATCH, 1
        self._knows_indices = False

    def run(self, first: Trial) -> None:
        """Run until the plan is done or a side is broken. The first case is known."""
        next(self._usual)
        self._resize_batches(
            [first], max(reply.seconds for reply in first.replies.values())
        )
        self._add([first])
        self._run_usual(min(math.ceil(self.plan.cases / 2), USUAL_FIRST))
        if self.tally.compared and not self.broken:
            for trials in Extensions(self.contest, self.plan, self.tally).batches():
                self._add(trials)
                if self.broken:
                    return
        self._run_usual(self.plan.cases)
        if not self.broken:
            self.tally.finish()

    def _add(self, trials: Sequence[Trial]) -> None:
        if broken := next(filter(self.plan.is_broken, trials), None):
            self.broken = broken
            return
        answered = next((t for t in trials if not t.replies["reference"].problem), None)
        if answered and not self._knows_indices:
            self.contest.indices = find_indices(self.contest, answered.case)
            self._knows_indices = True
        self.tally.add(trials)
        self.progress(min(self.tally.cases / self.plan.cases, 1))

    def _run_usual(self, total: int) -> None:
        """Run batches until there are this many cases.

        They grow as far as time allows.
        """
        waiting = deque[tuple[list[Case], list[Callable[[], list[Reply]]]]]()
        while not self.broken:
            if self.tally.has_a_difference:
                total = min(total, CASES_AFTER_A_DIFFERENCE)
            start = time.monotonic()
            left = total - self.tally.cases - sum(len(cases) for cases, _ in waiting)
            if left > 0:
                cases = list(islice(self._usual, min(self._batch_size, left)))
                measured = (
                    self.tally.cases < ALWAYS_MEASURED
                    or self.plan.has_lines_left(self.tally)
                )
                futures = [self.contest.submit(role, cases, measured) for role in ROLES]
                waiting.append((cases, [future.result for future in futures]))
                if (
                    self.plan.runs_ahead
                    and self.tally.cases >= USUAL_FIRST
                    and len(waiting) == 1
                ):
                    continue
            if not waiting:
                return
            cases, results = waiting.popleft()
            rows = zip(cases, *(result() for result in results), strict=True)
            trials = [self.contest.trial(*row, learns=True) for row in rows]
            self._resize_batches(trials, time.monotonic() - start)
            self._add(trials)

    def _resize_batches(self, trials: Sequence[Trial], seconds: float) -> None:
        for trial in trials[-5:]:
            self._heaviest = max(self._heaviest, _weight(trial))
        affordable = len(trials) * BATCH_SECONDS / (seconds + 1e-6)
        room = BATCH_ELEMENTS / self._heaviest
        self._batch_size = max(
            int(
                min(FIRST_BATCH + 8 * self.tally.cases, LARGEST_BATCH, affordable, room)
            ),
            1,
        )


def _weight(trial: Trial) -> int:
    results = sum(np.size(leaf.reference) + 10 for leaf in trial.leaves.values())
    return int(results + count_elements(trial.case.arguments))
