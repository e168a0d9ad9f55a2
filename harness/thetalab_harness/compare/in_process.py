"""A port that is a Python callable. It runs where it is, in the caller's process."""

import ctypes
import inspect
import io
import math
import re
import threading
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from types import CodeType, FunctionType
from typing import Any
from unittest.mock import patch

import numpy as np

from ..bridge.calls import NOT_RUN, Call, Problem, Reply
from ..bridge.drivers.harness_python import describe
from ..bridge.failures import read_failure
from ..bridge.python_lines import LineMonitor
from ..bridge.python_side import is_singular, reply_to
from ..bridge.random_stream import sharing_the_stream
from ..bridge.source import Source
from .targets import TARGET, CallableTarget

MOST_PRINTED = 1_000_000  # characters in one call


class Stop(BaseException):
    """Ends a call that floods or hangs."""


class Sink(io.TextIOBase):
    written = 0

    def write(self, text: str) -> int:
        self.written += len(text)
        if self.written > MOST_PRINTED:
            raise Stop
        return len(text)


class InProcess:
    """Makes a callable's calls, in place of a worker's session."""

    def __init__(self, target: CallableTarget, timeout: float, adapted: bool) -> None:
        """A result that is to be `adapted` stays the very object that it is."""
        self.target, self.timeout, self.adapted = target, timeout, adapted
        self.source, self.running = target.source, target.function
        self._monitor = LineMonitor(target.source.folder, target.is_own_file)

    def __exit__(self, *_: object) -> None:
        pass

    def start(self) -> None:
        pass

    def use(self, source: Source) -> None:
        self.source, self.running = source, self.target.function
        if source.edits != self.target.source.edits:
            [old], [new] = self.target.source.edits.values(), source.edits.values()
            self.running = _with_other_text(self.target.function, old, new)

    def run(self, calls: Sequence[Call]) -> list[Reply]:
        """In a thread, which is abandoned if it hangs."""
        replies: list[Reply] = []
        with (
            sharing_the_stream(True, getattr(self.running, "__globals__", {})),
            redirect_stdout(Sink()) as self._sink,
            patch("sys.stdin", io.StringIO()),
            warnings.catch_warnings(action="ignore"),
            self._monitor.watching(any(call.measured for call in calls)),
        ):
            thread = threading.Thread(
                target=self._run, args=(calls, replies), daemon=True
            )
            thread.start()
            done, deadline = 0, time.monotonic() + self.timeout
            while thread.is_alive():
                thread.join(0.05)
                if len(replies) > done:
                    done, deadline = len(replies), time.monotonic() + self.timeout
                elif time.monotonic() > deadline:
                    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                    interrupt(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(Stop))
                    late = Problem("timeout", f"timed out after {self.timeout:g} s")
                    return _lost(replies[:done], late, len(calls))
        flood = Problem("flood", "flooded the output with more than 1 MB")
        return (
            replies if len(replies) == len(calls) else _lost(replies, flood, len(calls))
        )

    def _run(self, calls: Sequence[Call], replies: list[Reply]) -> None:
        names = {TARGET: self.running, "np": np, "math": math}
        self._monitor.take()
        for call in calls:
            self._sink.written, start = 0, time.thread_time()
            try:
                reply = reply_to(call, names, self.adapted)
            except Stop:
                return
            except BaseException as error:
                folder = re.escape(str(self.source.folder))
                problem = read_failure(describe(error), folder, self.source.original)
                reply = Reply(problem=problem, singular=is_singular(error))
            reply.seconds = time.thread_time() - start
            reply.ran, reply.steps = self._monitor.take()
            replies.append(reply)


def _lost(replies: list[Reply], problem: Problem, count: int) -> list[Reply]:
    return [
        Reply(problem=problem if k == len(replies) else NOT_RUN) for k in range(count)
    ]


def _code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code_objects(constant)


def _with_other_text(function: Any, old: str, new: str) -> Any:
    """A copy of the function and its neighbours, as if their file read otherwise."""
    file = function.__code__.co_filename
    before, after = (_code_objects(compile(text, file, "exec")) for text in (old, new))
    codes = {
        (a.co_name, a.co_firstlineno): b for a, b in zip(before, after, strict=False)
    }
    names = dict(function.__globals__)

    def rebuilt(f: Any) -> Any:
        code = codes.get((f.__code__.co_name, f.__code__.co_firstlineno))
        if not code or code.co_freevars != f.__code__.co_freevars:
            return f
        copy = FunctionType(code, names, f.__name__, f.__defaults__, f.__closure__)
        copy.__kwdefaults__ = f.__kwdefaults__
        return copy

    own = {
        k: v
        for k, v in names.items()
        if inspect.isfunction(v) and v.__code__.co_filename == file
    }
    names.update({name: rebuilt(each) for name, each in own.items()})
    return rebuilt(function)
