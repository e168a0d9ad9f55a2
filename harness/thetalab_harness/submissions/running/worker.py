"""One Octave or Python process that runs our requests, under a watchdog.

A request is code in the process's language, after its length in ten digits. The answer
is a series of messages, of which the last has the kind "done".
"""

import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple, cast

from ...bridge.calls import Problem
from ...bridge.process import Limits, Process
from ...errors import CannotRun
from .messages import Message, read_message

MOST_BYTES = 200_000_000  # in one answer
CRASH = Problem("crash", "ended early: an exit, a crash, or too much memory or disk")


class Answer(NamedTuple):
    """What came of one request."""

    messages: list[Message]
    problem: Problem | None  # what ended the process before it was done
    printed: str


class Worker:
    """The process starts at once, so that it can load while we prepare its work."""

    def __init__(
        self,
        command: Sequence[str],
        folder: Path,
        environment: Mapping[str, str],
        limits: Limits,
        cancelled: threading.Event,
    ) -> None:
        """It works in the subfolder `student` of the folder."""
        self._limits, self._cancelled = limits, cancelled
        self._process = Process(command, folder, environment, True, within="student")
        self._requests = cast(IO[bytes], self._process.popen.stdin)
        self._replies = cast(IO[bytes], self._process.popen.stderr)
        self._pipes = ThreadPoolExecutor(1)

    def ask(self, request: str) -> Answer:
        """Run one request. After a problem, the worker is closed."""
        messages: list[Message] = []
        exchange = self._pipes.submit(self._exchange, request.encode(), messages)

        def is_done(seconds: float) -> bool:
            return bool(wait([exchange], seconds).done) or self._cancelled.is_set()

        printed, problem = self._process.watch(is_done, self._limits)
        if self._cancelled.is_set():
            self.close()
            raise CannotRun("The run was stopped.")
        if problem := problem or exchange.result():
            self.close()
        return Answer(list(messages), problem, "".join(printed))

    def _exchange(self, request: bytes, messages: list[Message]) -> Problem | None:
        room = MOST_BYTES
        with suppress(OSError, ValueError):  # the process has ended
            self._requests.write(b"%10d%s" % (len(request), request))
            self._requests.flush()
            while line := self._replies.readline(room):
                if (room := room - len(line) - 100) <= 0:
                    return Problem("flood", "flooded the output")
                if message := read_message(line):
                    if message.kind == "done":
                        return None
                    messages.append(message)
        return CRASH

    def close(self) -> None:
        """End the process, with all that it started."""
        self._process.kill()
        with suppress(RuntimeError):  # it is closed already
            self._pipes.submit(self._close_pipes)
        self._pipes.shutdown(wait=False)

    def _close_pipes(self) -> None:
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()
