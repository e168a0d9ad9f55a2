"""Run a suite: both sides and the reference work at the same time."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from ..bridge.calls import Reply
from ..bridge.languages import Language
from .blame import attribute
from .check import Case, Suite
from .expected import Fields
from .judge import judge
from .pair import Pair
from .report import CheckResult
from .tally import Tally

CASES_AHEAD = 60_000  # under way at once; this is what keeps the memory flat

# Told the check under way, and the share of the work that is done.
Progress = Callable[[str, float], None]


class Batch(NamedTuple):
    tally: Tally
    cases: list[Case]
    replies: dict[Language, Future[list[Reply]]]
    answers: list[Fields | None]
    size: int


def run_suite(
    suite: Suite, pair: Pair, progress: Progress = lambda *_: None
) -> list[CheckResult]:
    """A result for each check, with its faults explained."""
    tallies = tally_suite(suite, pair, progress)
    attribute(tallies, suite, pair)
    return [tally.result for tally in tallies]


def tally_suite(suite: Suite, pair: Pair, progress: Progress) -> list[Tally]:
    tallies = [Tally(check, CheckResult(check.name)) for check in suite.checks]
    clock = time.monotonic()
    for tally, cases, futures, answers, _ in _batches(tallies, suite, pair):
        replies = {side: future.result() for side, future in futures.items()}
        judgements = [
            judge(
                tally.check, case, {s: replies[s][row] for s in replies}, answers[row]
            )
            for row, case in enumerate(cases)
        ]
        for judgement in judgements:
            tally.add(judgement)
        tally.result.seconds += time.monotonic() - clock
        clock = time.monotonic()
        progress(tally.check.name, sum(t.share_done for t in tallies) / len(tallies))
        if suite.stops_at_a_flaw and tally.failures:
            break
    return tallies


def _batches(tallies: Sequence[Tally], suite: Suite, pair: Pair) -> Iterator[Batch]:
    waiting: deque[Batch] = deque()
    for tally in tallies:
        check = tally.check
        callees = {s: partial(o.reach, check.name) for s, o in suite.outlines.items()}
        for cases in check.batches():
            futures = {
                side: pair.submit(side, check, cases, callees.get(side, list))
                for side in pair.sessions
            }
            answers = [
                None
                if check.reference_needs_results or case.refusal
                else check.expect(case, {})
                for case in cases
            ]
            size = sum(case.size for case in cases)
            waiting.append(Batch(tally, cases, futures, answers, size))
            while (
                len(waiting) > suite.batches_ahead
                or sum(b.size for b in waiting) > CASES_AHEAD
            ):
                yield waiting.popleft()
    yield from waiting
