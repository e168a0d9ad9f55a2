"""Measure which lines of Python a call runs, with sys.monitoring."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from sys import monitoring
from types import CodeType
from typing import Any

from ..errors import CannotRun

type Mark = tuple[str, int] | tuple[str, int, int]

TOOLS = (4, 3)  # the numbers that Python does not set aside for debuggers and the like


@contextmanager
def monitored(callbacks: Mapping[int, Callable[..., object]]) -> Iterator[None]:
    """Call these functions at their events of sys.monitoring, for a while."""
    tool = next((k for k in TOOLS if monitoring.get_tool(k) is None), None)
    if tool is None:
        raise CannotRun(
            "Other tools use sys.monitoring, so the code cannot be watched."
        )
    monitoring.use_tool_id(tool, "thetalab compare")
    for event, callback in callbacks.items():
        monitoring.register_callback(tool, event, callback)
    monitoring.set_events(tool, sum(callbacks))
    monitoring.restart_events()
    try:
        yield
    finally:
        monitoring.free_tool_id(tool)


class LineMonitor:
    """Notes what runs in the user's own files, with paths from a folder.

    A mark is a file and a line. The place that a branch leads to also has its column,
    which tells the parts of `if a: b` apart.
    """

    def __init__(self, folder: Path, is_own: Callable[[str], bool]) -> None:
        self.folder, self.is_own = folder, is_own
        self._names: dict[str, str] = {}  # of the files seen; empty if not the user's
        self._ran: set[Mark] = set()
        self._steps = 0
        self._positions: dict[int, tuple[CodeType, list[Any]]] = {}  # by id

    @contextmanager
    def watching(self, is_wanted: bool) -> Iterator[None]:
        """Watch all threads for a while, if that is wanted."""
        if not is_wanted:
            yield
            return
        events = monitoring.events
        branches = dict.fromkeys(
            (events.BRANCH_LEFT, events.BRANCH_RIGHT), self._note_branch
        )
        lines = {events.LINE: self._note_line, events.PY_START: self._note_start}
        with monitored(lines | branches):
            yield

    def take(self) -> tuple[frozenset[Mark], int]:
        """The marks since the last time, and how many lines were run, with repeats."""
        taken = frozenset(self._ran), self._steps
        self._ran, self._steps = set(), 0
        return taken

    def _name_of(self, code: CodeType) -> str:
        file = code.co_filename
        if file not in self._names:
            self._names[file] = (
                os.path.relpath(file, self.folder) if self.is_own(file) else ""
            )
        return self._names[file]

    def _note_line(self, code: CodeType, line: int) -> object:
        if not (name := self._name_of(code)):
            return monitoring.DISABLE  # so a library runs at its full speed
        self._ran.add((name, line))
        self._steps += 1
        return None

    def _note_start(self, code: CodeType, _: int) -> object:
        """A function that is all on one line has no event for that line."""
        if not (name := self._name_of(code)):
            return monitoring.DISABLE
        if all(line in (code.co_firstlineno, None) for *_, line in code.co_lines()):
            self._ran.add((name, code.co_firstlineno))
        return None

    def _note_branch(self, code: CodeType, _: int, destination: int) -> object:
        if not (name := self._name_of(code)):
            return monitoring.DISABLE
        if id(code) not in self._positions:
            self._positions[id(code)] = code, list(code.co_positions())
        line, _, column, _ = self._positions[id(code)][1][destination // 2]
        if line and column is not None:
            self._ran.add((name, line, column))
        return None
