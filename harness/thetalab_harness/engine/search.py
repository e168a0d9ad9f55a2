"""Look for a difference: on the declared inputs, and then on others."""

import math
import pickle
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

FIRST_BATCH, LARGEST_BATCH = 40, 1000  # cases
BATCH_ELEMENTS, BATCH_STEPS = 500_000, 100_000
USUAL_FIRST = 150  # cases at most, before the search goes beyond what was declared
CASES_AFTER_A_DIFFERENCE = 300  # in all, to find the other outputs that differ
MOST_REPEATS = 200  # in a row, after which the inputs have no new case to give
ALWAYS_MEASURED = 1000  # cases; after these, lines are measured only if some are left


def usual_cases(
    contest: Contest, seed: int, skips_repeats: bool = False
) -> Iterator[Case]:
    """The series of cases from the inputs. It ends only if they keep repeating."""
    rng, inputs = np.random.Generator(np.random.PCG64(seed)), contest.inputs
    seen, repeats = set[int](), 0
    for number in count():
        case_seed = int(rng.random() * 2**32)
        case = Case(
            inputs.draw(rng, number), case_seed, "", inputs.may_be_refused(number)
        )
        if skips_repeats:
            digest = hash(pickle.dumps(case.arguments))
            repeats = repeats + 1 if digest in seen else 0
            seen.add(digest)
            if repeats > MOST_REPEATS:
                return
        if not repeats:
            yield case


class Run:
    """The trials of one comparison so far."""

    def __init__(self, contest: Contest, is_broken: Callable[[Trial], bool]) -> None:
        self.contest, self.is_broken, self.tally = contest, is_broken, Tally(contest)
        self.broken: Trial | None = None  # in which a side could not run at all
        # Each batch of cases with the reference's replies, if they are to be recorded.
        self.answers: list[list[tuple[Case, Reply]]] | None = None

    def add(self, trials: Sequence[Trial]) -> None:
        """Count a batch, unless a side is broken in it."""
        self.broken = next(filter(self.is_broken, trials), None)
        if self.answers is not None and trials:
            kept = [self.broken] if self.broken else trials
            self.answers.append([(t.case, t.replies["reference"]) for t in kept])
        if not self.broken:
            self.tally.add(trials)


class Replay(Run):
    """Runs the cases of a recording, in the batches in which they were recorded."""

    def run(self, batches: Sequence[Sequence[Case]]) -> None:
        """Run until they are done or the candidate is broken."""
        skips_omitted = self.contest.conventions.allows("defaults", "")
        for batch in batches:
            cases = [
                c for c in batch if not (skips_omitted and c.extension == "omitted")
            ]
            futures = [self.contest.submit(role, cases, True) for role in ROLES]
            rows = zip(cases, *(future.result() for future in futures), strict=True)
            self.add([self.contest.trial(*row, learns=True) for row in rows])
            if self.broken:
                return
        self.tally.finish()


class Search(Run):
    """Chooses the cases of one comparison, and runs them."""

    def __init__(
        self,
        contest: Contest,
        plan: Plan,
        progress: Callable[[float], None],
        keeps_answers: bool,
    ) -> None:
        super().__init__(contest, plan.is_broken)
        self.plan, self.progress = plan, progress
        self.answers = [] if keeps_answers else None
        self._usual = usual_cases(contest, plan.seed, plan.skips_repeats)
        self._batch_size, self._heaviest = FIRST_BATCH, 1
        self._knows_indices, self._steps = False, 0

    def run(self, first: Trial) -> None:
        """Run until the plan is done or a side is broken. The first case is known."""
        next(self._usual)
        self._resize_batches([first])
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
        answered = next((t for t in trials if not t.problems), None)
        if answered and not self._knows_indices:
            self.contest.indices = find_indices(self.contest, answered.case)
            self._knows_indices = True
        self.add(trials)
        self._steps += sum(trial.steps for trial in trials)
        self.progress(min(self.tally.cases / self.plan.cases, 1))

    def _run_usual(self, total: int) -> None:
        """Run batches until there are this many cases."""
        waiting = deque[tuple[list[Case], list[Callable[[], list[Reply]]]]]()
        while not self.broken:
            if self.tally.has_a_difference:
                total = min(total, CASES_AFTER_A_DIFFERENCE)
            if self._steps > self.plan.most_steps:
                total = 0
            left = total - self.tally.cases - sum(len(cases) for cases, _ in waiting)
            if cases := list(islice(self._usual, min(self._batch_size, max(left, 0)))):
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
            self._resize_batches(trials)
            self._add(trials)

    def _resize_batches(self, trials: Sequence[Trial]) -> None:
        """Time plays no part, so that the same run makes the same recording."""
        for trial in trials[-5:]:
            self._heaviest = max(self._heaviest, _weight(trial))
        affordable = len(trials) * BATCH_STEPS / (1 + sum(t.steps for t in trials))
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
