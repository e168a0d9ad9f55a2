"""Measure which lines of Python each call runs, with coverage.py."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from .calls import Call, Reply, Script


@contextmanager
def measuring(
    calls: Sequence[Call | Script],
    replies: Sequence[Reply],
    folder: Path,
    **which_files: Sequence[str],
) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with the number of each call, just before it is made.

    At the end, each reply gets the lines that ran, with paths from the folder.
    `which_files` is the `include` or the `omit` of coverage.py.
    """
    if not any(call.measured for call in calls):
        yield lambda _: None
        return
    from coverage import Coverage

    coverage = Coverage(data_file=None, config_file=False)
    coverage.set_option("run:core", "ctrace")  # the newer core cannot tell calls apart
    for option, patterns in which_files.items():
        coverage.set_option(f"run:{option}", list(patterns))
    with warnings.catch_warnings(action="ignore"):
        with coverage.collect():
            yield lambda number: coverage.switch_context(str(number))
        data = coverage.get_data()

    ran: dict[str, set[tuple[str, int]]] = {}
    for file in data.measured_files():
        name = os.path.relpath(file, folder)
        for line, numbers in data.contexts_by_lineno(file).items():
            for number in numbers:
                ran.setdefault(number, set()).add((name, line))
    for k, reply in enumerate(replies):
        reply.ran = frozenset(ran.get(str(k), ()))
