"""Run the checks: both twins and the reference work at the same time."""

import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from importlib.metadata import version

from ..bridge.calls import IMPORTS, Call, Outcome
from ..bridge.outline import Outline
from ..bridge.sources import LANGUAGES, Language
from ..bridge.twin import NOT_RUN, Twin
from ..errors import CannotRun
from ..reference import Fields
from .attribute import attribute
from .cases import batches, planned
from .check import Case, Check
from .classroom import for_classroom
from .explain import Explainer
from .inventory import inventory
from .judge import foresee, judge
from .plan import Plan
from .report import CheckResult, Report
from .table import CHECKS
from .tally import Tally

AHEAD = 60_000  # cases under way; this is what keeps the memory flat
MOST_TIMEOUTS = 3  # then the fault is in something shared, and waiting teaches nothing
LIBRARIES = ("numpy", "scipy", "oct2py", "python-flint")

# Told the check under way, and the share of the work that is done.
Progress = Callable[[str, float], None]


class Lane:
    """Feeds one twin, and spares it the calls that would only hang it again."""

    def __init__(self, twin: Twin, outline: Outline) -> None:
        self.twin, self.outline = twin, outline
        self.stopped: set[str] = set()
        self.timeouts = 0
        self.queue = ThreadPoolExecutor(1)

    def run(self, name: str, calls: Sequence[Call]) -> list[Outcome]:
        if self.timeouts >= MOST_TIMEOUTS or (
            self.stopped and self.stopped & {name, *self.outline.reach(name)}
        ):
            return [Outcome(problem=NOT_RUN) for _ in calls]
        outcomes = self.twin.run(calls)
        kinds = {outcome.problem.kind for outcome in outcomes if outcome.problem}
        if kinds - {"error"}:
            self.stopped.add(name)
            self.timeouts += "timeout" in kinds
        return outcomes


@dataclass
class Batch:
    tally: Tally
    cases: list[Case]
    outcomes: dict[Language, Future[list[Outcome]]]
    foreseen: list[Fields | None]

    @property
    def size(self) -> int:
        return sum(case.size for case in self.cases)

    def settle(self) -> None:
        outcomes = {side: future.result() for side, future in self.outcomes.items()}
        for row, (case, right) in enumerate(
            zip(self.cases, self.foreseen, strict=True)
        ):
            both = {side: outcomes[side][row] for side in outcomes}
            self.tally.add(judge(self.tally.check, case, both, right))


def verify(plan: Plan, progress: Progress = lambda *_: None) -> Report:
    names = (*CHECKS, "inventory")
    if unknown := [name for name in plan.only if name not in names]:
        raise CannotRun(
            f"There is no check named {unknown[0]!r}. Choose from: {', '.join(names)}."
        )
    sources = plan.sources
    outlines = {side: Outline(sources[side], side) for side in LANGUAGES}
    tallies = [
        Tally(for_classroom(check) if plan.classroom else check, CheckResult(name))
        for name, check in CHECKS.items()
        if name in plan.only or not plan.only
    ]

    with ExitStack() as stack:
        # The lanes' threads must not wait long for the reference to let them run.
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(0.0005)
        twins = {
            side: stack.enter_context(Twin(side, sources[side], plan.timeout))
            for side in LANGUAGES
        }
        lanes = {side: Lane(twins[side], outlines[side]) for side in LANGUAGES}
        for lane in lanes.values():
            stack.callback(lane.queue.shutdown, wait=False, cancel_futures=True)

        clock = time.monotonic()
        for batch in _finished_batches(tallies, lanes, plan):
            batch.settle()
            batch.tally.result.seconds += time.monotonic() - clock
            clock = time.monotonic()
            progress(batch.tally.check.name, _share_done(tallies, plan))
        attribute(tallies, Explainer(twins, outlines, plan))
        failed = [tally.check for tally in tallies if not tally.result.passed]
        only_strictness = (
            bool(failed) and not plan.classroom and _pass_classroom(failed, lanes, plan)
        )

        # This also starts a twin that has had nothing to do.
        probes = {
            side: lane.run("inventory", [IMPORTS])[0] for side, lane in lanes.items()
        }

    results = [tally.result for tally in tallies]
    unimportable = probes["python"].problem
    if any("python" in result.blame for result in results):
        unimportable = None  # most likely reported already; if not, next time
    if unimportable or not plan.only or "inventory" in plan.only:
        results.append(inventory(outlines, plan, unimportable))
    versions: dict[str, str] = {side: twins[side].version for side in LANGUAGES}
    return Report(
        plan.seed,
        sources,
        versions | {n: version(n) for n in LIBRARIES},
        results,
        plan.classroom,
        only_strictness and not any(r.blame for r in results[len(tallies) :]),
    )


def _pass_classroom(
    checks: Sequence[Check], lanes: Mapping[Language, Lane], plan: Plan
) -> bool:
    """Whether checks that failed did so only for being strict."""
    for check in checks:
        tally = Tally(for_classroom(check), CheckResult(check.name))
        for batch in _finished_batches([tally], lanes, Plan(plan.seed)):
            batch.settle()
        if tally.failures:
            return False
    return True


def _finished_batches(
    tallies: Sequence[Tally], lanes: Mapping[Language, Lane], plan: Plan
) -> Iterator[Batch]:
    waiting: deque[Batch] = deque()
    for tally in tallies:
        check = tally.check
        for cases in batches(check, plan.seed, plan.cases, plan.thorough):
            calls = [case.call for case in cases]
            outcomes = {
                side: lane.queue.submit(lane.run, check.name, calls)
                for side, lane in lanes.items()
            }
            foreseen = [foresee(check, case) for case in cases]
            waiting.append(Batch(tally, cases, outcomes, foreseen))
            while len(waiting) > len(CHECKS) or sum(b.size for b in waiting) > AHEAD:
                yield waiting.popleft()
    yield from waiting


def _share_done(tallies: Sequence[Tally], plan: Plan) -> float:
    shares = [
        min(tally.result.cases / planned(tally.check, plan.cases, plan.thorough), 1)
        for tally in tallies
    ]
    return sum(shares) / len(shares)
