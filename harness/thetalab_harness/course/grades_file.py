"""grades.csv, format 2: write it, and read it as the instructor saved it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl

from ..errors import CannotRun
from .archives import readable
from .identity import Identity, is_saved_id, is_saved_name, without_id
from .layouts import Entry, entry_in
from .sheets import BOM, Sheet, as_typed, inert, number_in

OURS = (
    *("student", "exercise", "file", "result", "message", "mistakes", "id", "late"),
    *("points", "out_of", "parts"),
)
THEIRS = ("final", "comment")  # the instructor fills these in
# The columns of format 1 keep their places.
COLUMNS = (*OURS[:-1], "final", "parts", "comment", "outdated_final", "record")
NUMBERS = ("points", "out_of", "final", "outdated_final")
PART = re.compile(r"(.+?) (\?|[\d.]+)/([\d.]+)(?:; |$)")


class Score(NamedTuple):
    """What the grader gave for one part."""

    name: str
    earned: str  # a question mark if it is undecided
    out_of: str

    @property
    def result(self) -> str:
        """As `grade` names it."""
        if self.earned == "?":
            return "inconclusive"
        return "pass" if self.earned == self.out_of else "fail"


@dataclass(eq=False)
class Saved:
    """A row of the file."""

    cells: dict[str, str]  # under our headings
    added: list[str] = field(default_factory=list)  # under the instructor's own

    def __getitem__(self, name: str) -> str:
        return as_typed(self.cells.get(name, "")).strip()

    def __setitem__(self, name: str, text: str) -> None:
        self.cells[name] = inert(text)

    def amount(self, name: str) -> float | None:
        """The number in a cell, or None if it is empty."""
        if (value := number_in(self[name])) is None and self[name]:
            raise CannotRun(
                f"The {name} of {self['student']} for {self['exercise']} "
                f"is {self[name]!r}, which is no number from 0 up."
            )
        return value

    @property
    def mark(self) -> float | None:
        """The points that count, or None while there are none."""
        return self.amount("final" if self["final"] else "points")

    @property
    def scores(self) -> list[Score]:
        """The parts that have points."""
        return [Score(*each) for each in PART.findall(self["parts"]) if each[2] != "0"]

    @property
    def is_overridden(self) -> bool:
        """True if the mark is not the grader's, also where `points` was edited."""
        earned = [number_in(each.earned) for each in self.scores]
        if self.mark is None or self.mark != self.amount("points") or None in earned:
            return self.mark is not None
        return bool(earned) and abs(sum(filter(None, earned)) - self.mark) > 0.01

    @property
    def is_outdated(self) -> bool:
        """True if the student's work has changed since `final` was set."""
        return bool(self["final"]) and self.same("final", self["outdated_final"])

    def same(self, name: str, text: str) -> bool:
        """True if a cell has this text, or this number in another spelling."""
        if name in NUMBERS and number_in(text) is not None:
            return number_in(text) == number_in(self[name])
        return self[name] == text.strip()

    @property
    def mistakes(self) -> list[str]:
        """Their names. A name may have a comma within brackets."""
        names = re.findall(r"(?:\([^()]*\)|\[[^][]*\]|[^,])+", self["mistakes"])
        return [name.strip() for name in names]

    @property
    def record(self) -> dict[str, str]:
        """What `grade` noted for itself, in a form that spreadsheets leave alone."""
        return dict(parse_qsl(self["record"]))

    @cached_property
    def source(self) -> tuple[str, Entry] | None:
        """The file or folder of the export that holds the work."""
        return entry_in(self["file"].split(" | ")[0])

    @property
    def system(self) -> str:
        """That of the export, or nothing for plain names."""
        return self.record.get("system") or (
            self.source[1].system if self.source else ""
        )

    @property
    def identity(self) -> Identity:
        """Whose row it is, as far as that can be told. Format 1 has no record of it."""
        if (record := self.record).keys() >= {"id", "name"}:
            return Identity(record["id"], record["name"])
        known = re.findall(r" \((\d+)\)$", self["student"])
        known += [self.source[1].id] if self.source and self.source[1].id else []
        number = next(
            (each for each in known if is_saved_id(self["id"], each)), self["id"]
        )
        return Identity(number, self["student"].removesuffix(f" ({number})"))

    @property
    def as_edited(self) -> Identity:
        """The same, but with an id or a name that the instructor has typed in."""
        number, name = self.identity
        is_own_name = any(
            is_saved_name(self["student"], each)
            for form in (name, f"{name} ({number})")
            for each in (form, inert(form))
        )
        return Identity(
            number if is_saved_id(self["id"], number) or not self["id"] else self["id"],
            name if is_own_name else without_id(self["student"]),
        )


@dataclass
class GradesFile:
    """The whole table."""

    rows: list[Saved] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)  # of the instructor's columns
    delimiter: str = ","
    is_marked: bool = True  # as that of 0.1.0 is not
    title: list[list[str]] = field(default_factory=list)  # the lines above the headings

    @classmethod
    def read(cls, path: Path) -> GradesFile | None:
        """None if it is some other table."""
        sheet = Sheet.read(path, _is_the_headings)
        width = max(map(len, sheet.rows))
        table = [
            [*map(readable, row), *[""] * (width - len(row))] for row in sheet.rows
        ]
        top = next((k for k, row in enumerate(table) if _is_the_headings(row)), None)
        if top is None:
            return None
        names = list(map(_column_name, table[top]))
        places = {name: names.index(name) for name in COLUMNS if name in names}
        added = [k for k in range(width) if k not in places.values()]
        is_marked = {"points", "out_of"} <= set(places)
        file = cls([], [table[top][k] for k in added], sheet.delimiter, is_marked)
        for number, row in enumerate(table):
            # A sort may have taken the headings along.
            if number < top and not row[places["result"]] and any(row):
                file.title.append(
                    row[: max(k for k, cell in enumerate(row) if cell) + 1]
                )
            elif number != top and any(row):
                cells = {name: row[k] for name, k in places.items()}
                file.rows.append(Saved(cells, [row[k] for k in added]))
        return file

    def number(self, value: float | None) -> str:
        """A number as this file writes it."""
        return "" if value is None else Sheet([], self.delimiter).number(value)

    def as_bytes(self) -> bytes:
        """The file, in UTF-8 and with our columns first."""
        rows = [*self.title, [*COLUMNS, *self.headings]]
        for row in self.rows:
            added = row.added or [""] * len(self.headings)
            rows.append([*(row.cells.get(name, "") for name in COLUMNS), *added])
        return Sheet(rows, self.delimiter, BOM).as_bytes()

    def rows_of(self, students: Collection[Identity]) -> dict[Identity, list[Saved]]:
        """The rows of these students. A row that might be two students' is nobody's."""
        found: dict[Identity, list[Saved]] = {each: [] for each in students}
        for row in (row for row in self.rows if row["exercise"]):
            saved = row.identity
            if saved in found or "id" in row.record:
                found.get(saved, []).append(row)
                continue
            fitting = [
                each
                for each in students
                if is_saved_name(saved.name, each.name)
                and (not saved.id or is_saved_id(saved.id, each.id))
            ]
            if len(fitting) == 1:
                found[fitting[0]].append(row)
        return found


def _column_name(heading: str) -> str:
    return re.sub(r"[ -]", "_", heading.strip().lower())


def _is_the_headings(row: Sequence[str]) -> bool:
    return {"student", "exercise", "result"} <= set(map(_column_name, row))
