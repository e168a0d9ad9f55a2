"""A process with a scratch folder of its own, under a wall-clock watchdog.

oct2py's own time-out restarts at every line of output, it swallows Ctrl-C, and it
deletes a file in the working directory. So it only ever runs in a worker.
"""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

from ..errors import CannotRun
from .calls import SEPARATOR, Problem
from .processes import kill_descendants
from .sources import Language

FLOOD_BYTES = 1_000_000


class Stopped(Exception):
    """A request got no answer, and the worker is of no more use."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class Worker:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.scratch = Path(tempfile.mkdtemp(prefix="thetalab-"))
        self._streams = [self.scratch / "stdout", self.scratch / "stderr"]
        self._pipes = ThreadPoolExecutor(1)
        self._process = subprocess.Popen(
            [
                sys.executable,
                "-P",
                "-m",
                f"{__package__}.serve",
                language,
                self.scratch,
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONUTF8": "1"},
            start_new_session=True,  # Ctrl-C is ours to handle
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)

    def ask(self, verb: str, argument: Any, seconds: float) -> Any:
        """Call a function of octave_side or python_side in the worker."""
        for stream in self._streams:
            stream.write_bytes(b"")
        reply = self._pipes.submit(self._exchange, (verb, argument))
        if problem := self._watch(
            reply, seconds, len(argument) if verb == "run" else 0
        ):
            raise Stopped(problem)
        if isinstance(answer := reply.result(), CannotRun):
            raise answer
        return answer

    def printed(self) -> list[str]:
        """What each call of the last request printed, up to the one under way."""
        with self._streams[0].open(encoding="utf-8", errors="replace") as file:
            return file.read(FLOOD_BYTES).split(SEPARATOR)

    def close(self) -> None:
        """Hang up, so that the worker ends and reaps its Octave; else use force."""
        with suppress(OSError):
            self._requests.close()
        try:
            self._process.wait(0.5)
        except subprocess.TimeoutExpired:
            kill_descendants(self._process.pid)
            self._process.kill()
            self._process.wait()
        self._pipes.submit(self._replies.close)
        self._pipes.shutdown(wait=False)
        shutil.rmtree(self.scratch, ignore_errors=True)

    def _exchange(self, request: tuple[str, Any]) -> Any:
        pickle.dump(request, self._requests, protocol=5)
        self._requests.flush()
        return pickle.load(self._replies)

    def _watch(self, reply: Future[Any], seconds: float, calls: int) -> Problem | None:
        """Each call that finishes starts the clock anew."""
        deadline, finished = time.monotonic() + seconds, 0
        while True:
            done = wait([reply], timeout=0.05).done
            if sum(stream.stat().st_size for stream in self._streams) > FLOOD_BYTES:
                return Problem("flood", "flooded the output with more than 1 MB")
            if done and (reply.exception() or reply.result() is None):
                name = self.language.title()
                return Problem("crash", f"crashed: {name} exited or was killed")
            if done:
                return None
            if (now := min(len(self.printed()) - 1, calls)) > finished:
                deadline, finished = time.monotonic() + seconds, now
            if time.monotonic() > deadline:
                return Problem("timeout", f"timed out after {seconds:g} s")
