"""Octave and Python, working side by side."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from typing import Self

from ..bridge.calls import NOT_RUN, Reply
from ..bridge.languages import Language
from ..bridge.session import Session
from .check import Case, Check, Judgement
from .judge import judge

MOST_TIMEOUTS = 3  # then the fault is in something shared, and waiting teaches nothing


class Pair:
    def __init__(self, sessions: Mapping[Language, Session]) -> None:
        self.sessions = sessions
        self._queues = {side: ThreadPoolExecutor(1) for side in sessions}
        self._ended_by: dict[Language, set[str]] = {side: set() for side in sessions}
        self._timeouts = dict.fromkeys(sessions, 0)

    def __enter__(self) -> Self:
        """Both start at once, so that the caller's own work overlaps the wait."""
        self._stack = stack = ExitStack()
        # The queues' threads must not wait long for a reference to let them run.
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(0.0005)
        self._started = []
        for side, queue in self._queues.items():
            stack.enter_context(self.sessions[side])
            stack.callback(queue.shutdown, wait=False, cancel_futures=True)
            self._started.append(queue.submit(self.sessions[side].start))
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def ready(self) -> None:
        for start in self._started:
            start.result()

    def submit(
        self,
        side: Language,
        check: Check,
        cases: Sequence[Case],
        callees: Callable[[], list[str]] = list,
    ) -> Future[list[Reply]]:
        """A side is spared the calls that would only hang or crash it again."""

        def run() -> list[Reply]:
            self.ready()
            ended = self._ended_by[side]
            if self._timeouts[side] >= MOST_TIMEOUTS or (
                ended and ended & {check.name, *callees()}
            ):
                return [Reply(problem=NOT_RUN) for _ in cases]
            replies = self.sessions[side].run(calls)
            for problem in (reply.problem for reply in replies):
                if problem and problem.ends_process:
                    ended.add(check.name)
                    self._timeouts[side] += problem.kind == "timeout"
            return replies

        for start in filter(Future.done, self._started):
            start.result()  # a side that cannot start ends the run at once
        calls = [check.call(case, side) for case in cases]
        return self._queues[side].submit(run)

    def judge(self, check: Check, cases: Sequence[Case]) -> Iterator[Judgement]:
        """Run the cases on both sides. Each reference is worked out when it is due."""
        futures = {side: self.submit(side, check, cases) for side in self.sessions}
        replies = {side: future.result() for side, future in futures.items()}
        for row, case in enumerate(cases):
            yield judge(check, case, {side: replies[side][row] for side in replies})
