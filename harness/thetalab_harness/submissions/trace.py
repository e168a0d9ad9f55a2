"""Read the events that a driver printed, between the student's own output.

Rkind          a run begins: complete, short, or steered (low, high, far)
Fdescription   it ends, with its error if it had one;  Z  it is begun again
vSITE X        a statement has stored this number, or nothing to report
aSITE FIELD SIZE WIDTH ONES X...   an array; ONES is -1 unless it holds only 0 and 1
bSITE cSITE eSITE   a loop begins a pass; a function is called; either ends
rC...          roots is called with these coefficients
pSITE NAMES,OTHERS,Y...   a function's values, given these further arguments
x              a loop is cut short;  yX  an ascent gives this
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..verify.printed import NUMBER, printed_numbers
from .sites import Site

EVENT = re.compile("\x1d([^\x1d\x1c]*)\x1c")
FEW = 8  # elements of an array that each count as a number of their own
MOST_PRINTED = 12  # numbers from one statement; more are a table, and no result


class Key(NamedTuple):
    """What a number is, from one pass or run to the next."""

    site: int
    kind: str = "value"  # or element, ones, size, printed, cubic, array
    part: Any = 0
    callers: tuple[int, ...] = ()  # the statements through which it was reached


class Cell(NamedTuple):
    value: Any
    time: int
    precision: float = 0.0  # of a printed number
    label: str = ""  # the words before it, or a field's name


@dataclass(eq=False)
class Row:
    """One pass of a loop, one call of a function, or one run."""

    site: int
    parent: Row | None
    run: Run
    time: int
    cells: dict[Key, Cell] = field(default_factory=dict)
    calls: list[Row] = field(default_factory=list)  # in the statement under way
    failed: bool = False  # an error ended it


class Tried(NamedTuple):
    site: int
    names: list[str]
    others: list[float]
    values: list[float]
    time: int
    run: Run


@dataclass(eq=False)
class Run:
    kind: str
    ended: bool = False
    failure: str = ""
    cut_at: float = math.inf
    result: str = ""  # of an ascent
    rows: list[Row] = field(default_factory=list)
    tried: list[Tried] = field(default_factory=list)

    @property
    def steered(self) -> bool:
        return self.kind not in ("complete", "short")

    @property
    def erred(self) -> bool:
        return bool(self.failure) and not self.failure.startswith("harness:")


def read_runs(output: str, sites: Sequence[Site]) -> list[Run]:
    reader, pieces = Reader(sites), EVENT.split(output)
    for time, (printed, event) in enumerate(
        zip(pieces[::2], pieces[1::2], strict=False)
    ):
        try:
            reader.take(event[0], event[1:], printed, time)
        except ValueError, LookupError:
            continue  # the student's own output may hold anything
    return reader.runs


def tables(runs: Sequence[Run]) -> dict[int, list[Row]]:
    """The rows of each loop and repeated function, and under 0 those of the runs."""
    found = defaultdict(list)
    for row in (row for run in runs for row in run.rows):
        found[row.site].append(row)
    return found


class Reader:
    def __init__(self, sites: Sequence[Site]) -> None:
        self.sites, self.printed = sites, ""
        self.runs: list[Run] = []
        self.open: list[Row] = []
        self.callers: dict[tuple[int, int], set[int]] = defaultdict(set)

    def take(self, kind: str, text: str, printed: str, time: int) -> None:
        self.printed += printed[:2000] if len(self.printed) < 2000 else ""
        if kind == "R":
            self.runs.append(run := Run(text))
            self.open, self.printed = [Row(0, None, run, time)], ""
            run.rows += self.open
            return
        run, row = self.runs[-1], self.open[-1]
        if kind in "va":
            site, *words = text.split()
            self._statement(row, self.sites[int(site)].statement, time)
            if words:
                row.cells.update(_cells(int(site), kind, words, time))
        elif kind in "bce":
            self._scope(kind, int(text), time)
        elif kind == "r":
            cubic = list(map(float, text.split()))
            row.calls.append(
                Row(-1, row, run, time, {Key(0, "cubic"): Cell(cubic, time)})
            )
        elif kind == "p":
            site, _, rest = text.partition(" ")
            names, *numbers = (part.split() for part in rest.split(","))
            others, values = ([float(x) for x in part] for part in numbers)
            run.tried.append(Tried(int(site), names, others, values, time, run))
        elif kind == "x":
            run.cut_at = min(run.cut_at, time)
        elif kind == "y":
            run.result = text
        elif kind == "Z":
            self.runs.pop()
        elif kind == "F":
            run.ended, run.failure = True, text
            self._unwind(run, time)

    def _unwind(self, run: Run, time: int) -> None:
        """A stopped call belongs to the statement that made it in other runs."""
        self.printed, inner = "", list[Row]()
        for row in reversed(self.open):
            calls, row.failed = row.calls + inner, run.erred
            for call in calls[:3]:
                if len(callers := self.callers[row.site, call.site]) <= 1:
                    row.calls = [call]
                    self._statement(row, min(callers, default=0), time)
            inner = [row] * (self.sites[row.site].kind == "function")

    def _scope(self, kind: str, site: int, time: int) -> None:
        sites = [row.site for row in self.open]
        if kind != "c" and site in sites:
            depth = len(sites) - 1 - sites[::-1].index(site)
            closed, self.open = self.open[depth], self.open[:depth]
            if self.sites[site].kind == "function":
                self.open[-1].calls.append(closed)
        if kind != "e":
            row = Row(site, self.open[-1], self.runs[-1], time)
            self.open.append(row)
            row.run.rows += [row] * (kind == "b")
            self.printed = self.printed if kind == "c" else ""

    def _statement(self, row: Row, statement: int, time: int) -> None:
        """What was called and printed since the last report is this statement's."""
        if row.calls:
            times, seen = Counter(call.site for call in row.calls), Counter[int]()
            for call in row.calls:
                if times[call.site] > 3:  # as by arrayfun, or in a comprehension
                    row.run.rows += [call] * (call.site > 0)
                    continue
                self.callers[row.site, call.site].add(statement)
                through = (statement, seen[call.site])
                seen[call.site] += 1
                for key, cell in call.cells.items():
                    row.cells[key._replace(callers=through + key.callers)] = cell
            row.calls = []
        if self.printed:
            row.cells.update(_printed(statement, self.printed, time))
            self.printed = ""


def _cells(
    site: int, kind: str, words: list[str], time: int
) -> Iterator[tuple[Key, Cell]]:
    if kind == "v":
        yield Key(site), Cell(float(words[0]), time)
        return
    name, size, width, ones = (
        words[0].strip("-"),
        int(words[1]),
        int(words[2]),
        float(words[3]),
    )
    numbers = list(map(float, words[4:]))
    yield (
        Key(site, part=name or 0),
        Cell(numbers[0] if size == 1 else math.nan, time, size - 1, name),
    )
    if size > 1 and ones >= 0:
        yield Key(site, "ones", name), Cell(ones, time, label=name)
        yield Key(site, "size", name), Cell(size, time)
    if size > FEW and numbers:
        yield Key(site, "array", (name, size, width)), Cell(numbers, time, label=name)
    elif size > 1:
        for k, number in enumerate(numbers):
            yield Key(site, "element", (name, k)), Cell(number, time)


def _printed(statement: int, text: str, time: int) -> Iterator[tuple[Key, Cell]]:
    text = re.sub(r"(?<=\d) ?%", "e-2", text.replace("np.float64", ""))
    text = re.sub(r"(?<=[\d.]) ?[-+] ?0[.0]*(e[-+]00)?[ij]\b", "", text)
    if len(numbers := printed_numbers(text)) <= MOST_PRINTED:
        for k, number in enumerate(numbers):
            label = NUMBER.split(number.before)[-1] if number.before.strip() else ""
            yield (
                Key(statement, "printed", k),
                Cell(number.value, time, number.precision, label),
            )
