"""Measure which lines of Python a call runs, with sys.monitoring."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from sys import monitoring
from types import CodeType

from ..errors import CannotRun

TOOLS = (4, 3)  # the numbers that Python does not set aside for debuggers and the like


class LineMonitor:
    """Notes the lines that run in the user's own files, with paths from a folder."""

    def __init__(self, folder: Path, is_own: Callable[[str], bool]) -> None:
        self.folder, self.is_own = folder, is_own
        self._names: dict[str, str] = {}  # of the files seen; empty if not the user's
        self._ran: set[tuple[str, int]] = set()

    @contextmanager
    def watching(self, is_wanted: bool) -> Iterator[None]:
        """Watch all threads for a while, if that is wanted."""
        if not is_wanted:
            yield
            return
        tool = next((k for k in TOOLS if monitoring.get_tool(k) is None), None)
        if tool is None:
            raise CannotRun(
                "Other tools use sys.monitoring, so lines cannot be measured."
            )
        monitoring.use_tool_id(tool, "thetalab compare")
        monitoring.register_callback(tool, monitoring.events.LINE, self._note)
        monitoring.set_events(tool, monitoring.events.LINE)
        monitoring.restart_events()
        try:
            yield
        finally:
            monitoring.free_tool_id(tool)

    def take(self) -> frozenset[tuple[str, int]]:
        """The lines that ran since the last time."""
        ran, self._ran = frozenset(self._ran), set()
        return ran

    def _note(self, code: CodeType, line: int) -> object:
        file = code.co_filename
        if (name := self._names.get(file)) is None:
            name = os.path.relpath(file, self.folder) if self.is_own(file) else ""
            self._names[file] = name
        if not name:
            return monitoring.DISABLE  # so a library runs at its full speed
        self._ran.add((name, line))
        return None
