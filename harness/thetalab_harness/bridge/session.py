"""Octave or Python in a worker process, ready to take batches of calls.

oct2py's own time-out restarts at every line of output, it swallows Ctrl-C, and it
deletes a file in the working directory. So it only ever runs in a worker.
"""

import atexit
import os
import pickle
import shutil
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from typing import IO, Any, ClassVar, Self, cast
from weakref import WeakSet

from ..errors import CannotRun
from .calls import NOT_RUN, Call, Problem, Reply, Script
from .languages import LANGUAGES, Language
from .locate import find_octave
from .process import Limits, Process
from .source import Source
from .system import scratch_folder

START_SECONDS = 120


class Worker:
    """It holds its scratch folder, and removes it even if we are killed."""

    def __init__(self, language: Language) -> None:
        self.language, self.version, self.copies = language, "", 0
        self.command = find_octave() if language == "octave" else [sys.executable]
        self.scratch = scratch_folder()
        self._pipes = ThreadPoolExecutor(1)
        command = [sys.executable, "-P", "-X", "utf8", "-m", f"{__package__}.serve"]
        # With a fixed hash seed, a set of texts has the same order in every run.
        environment = {"PYTHONHASHSEED": "0", **os.environ}
        self._process = Process([*command, language], self.scratch, environment, True)
        self._requests = cast(IO[bytes], self._process.popen.stdin)
        self._replies = cast(IO[bytes], self._process.popen.stderr)

    def ask(
        self, verb: str, argument: Any, seconds: float, calls: int = 0
    ) -> tuple[Any, list[str]]:
        """Call a function of octave_side or python_side: its answer, or a Problem."""
        answer = self._pipes.submit(self._exchange, (verb, argument))
        printed, problem = self._process.watch(
            lambda seconds: bool(wait([answer], seconds).done), Limits(seconds), calls
        )
        if not problem and (answer.exception() or answer.result() is None):
            name = self.language.title()
            problem = Problem("crash", f"crashed: {name} exited or was killed")
        if not problem and isinstance(answer.result(), CannotRun):
            raise answer.result()
        return problem or answer.result(), printed

    def _exchange(self, request: tuple[str, Any]) -> Any:
        pickle.dump(request, self._requests, protocol=5)
        self._requests.flush()
        return pickle.load(self._replies)

    def close(self) -> None:
        """Hang up, so that the worker ends and reaps its Octave; then use force."""
        with suppress(OSError):
            self._requests.close()
        self._process.ended(0.5)
        self._process.kill()
        with suppress(RuntimeError):  # at exit, there is no thread left to ask
            self._pipes.submit(self._replies.close)
        self._pipes.shutdown(wait=False)
        shutil.rmtree(self.scratch, ignore_errors=True)


class Session:
    """After a hang or a crash it starts afresh.

    One thread may run calls while another leaves the `with` block to end them.
    """

    # A worker takes long to start. A caller of many sessions may give a language a
    # list here, to have the next session take over the last one's idle worker.
    spare: ClassVar[dict[Language, list[Worker]]] = {}
    _all: ClassVar[WeakSet[Session]] = WeakSet()

    def __init__(self, source: Source, timeout: float) -> None:
        self.source, self.timeout, self.version = source, timeout, ""
        self._worker: Worker | None = None
        self._loaded = self._closed = self._busy = False
        self._lock = threading.RLock()
        Session._all.add(self)

    @classmethod
    def close_spares(cls) -> None:
        for workers in cls.spare.values():
            while workers:
                workers.pop().close()

    @classmethod
    def keep_workers_until_exit(cls) -> None:
        """Let each later session take over the Octave of an earlier one."""
        if "octave" not in cls.spare:
            cls.spare["octave"] = []
            atexit.register(cls.close_spares)

    @classmethod
    @contextmanager
    def keeping_workers(cls) -> Iterator[None]:
        """Let the sessions within this block take over each other's workers.

        At its end they are all closed, also those that other threads still use.
        """
        earlier = set(cls._all)
        added = [language for language in LANGUAGES if language not in cls.spare]
        cls.spare.update({language: [] for language in added})
        try:
            yield
        finally:
            for session in set(cls._all) - earlier:
                session.__exit__()
            for worker in (w for language in added for w in cls.spare.pop(language)):
                worker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed, worker = True, self._worker
            if worker and worker.language in Session.spare and not self._busy:
                Session.spare[worker.language].append(worker)
                self._worker = None
        self._dismiss()

    def use(self, source: Source) -> None:
        """Run a new copy of this from now on."""
        if source is not self.source:
            self.source, self._loaded = source, False

    def run(self, calls: Sequence[Call | Script]) -> list[Reply]:
        """A reply for each call. If one ends the worker, the others are lost."""
        worker = self._worker or self.start()
        self._busy = True
        answer, printed = self._loaded or self._load(worker), [""]
        if answer is True:
            answer, printed = worker.ask("run", list(calls), self.timeout, len(calls))
        if not isinstance(answer, Problem):
            for reply, text in zip(answer, printed, strict=False):
                reply.printed = text
            self._busy = False
            return answer
        if not answer.ends_process:
            return [Reply(problem=answer) for _ in calls]
        self._dismiss()
        last = min(len(printed), len(calls)) - 1
        return [
            Reply(problem=answer if k == last else NOT_RUN) for k in range(len(calls))
        ]

    def start(self) -> Worker:
        with self._lock:
            self._refuse_if_closed()
            try:
                worker = Session.spare[self.source.language].pop()
            except LookupError:
                worker = Worker(self.source.language)
            self._worker = worker
        self._busy = True
        answer = worker.version or worker.ask("start", worker.command, START_SECONDS)[0]
        if isinstance(answer, Problem):
            self._dismiss()
            raise CannotRun(f"{worker.command[0]} did not start: it {answer.message}.")
        self.version = worker.version = answer
        self._busy = False
        return worker

    def _load(self, worker: Worker) -> Any:
        """Never the same folder twice: Octave would run the old text."""
        with self._lock:
            self._refuse_if_closed()
            shutil.rmtree(worker.scratch / f"copy{worker.copies}", ignore_errors=True)
            worker.copies += 1
            copy = self.source.copy_to(worker.scratch / f"copy{worker.copies}")
        answer, _ = worker.ask("load", (self.source, copy), self.timeout)
        self._loaded = answer is True
        return answer

    def _refuse_if_closed(self) -> None:
        if self._closed:
            raise CannotRun("The run was stopped.")

    def _dismiss(self) -> None:
        with self._lock:
            if self._worker:
                self._worker.close()
            self._worker, self._loaded = None, False
