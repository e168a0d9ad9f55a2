"""Read grades.csv for the page, and save one cell at a time into it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..course.digests import digest
from ..course.grades_file import GradesFile, Saved
from ..course.sheets import LONGEST_CELL, number_in
from ..course.totals import Total, read_grades, totals_in

CELLS = ("final", "comment", "outdated_final")  # that the page may change


class Entry(NamedTuple):
    """What the instructor has typed into one field."""

    student: str  # as `key_of` gives it
    exercise: str
    column: str
    text: str
    before: str  # what the page believes the cell to hold
    work: str  # the digest of the work that the page shows
    is_confirmed: bool  # whether a mark above the maximum is meant


@dataclass
class NotSaved(Exception):
    """Why an entry was refused."""

    reason: str
    in_file: str | None = None  # the cell, if it was changed elsewhere
    is_question: bool = False  # whether it would be saved once it is confirmed


def key_of(total: Total) -> str:
    """What stands for a student in an address. Sorting the file does not change it."""
    return digest(*total.identity)


def mark_of(row: Saved) -> float | None:
    """The points that count, or None if the cell is empty or holds no number."""
    return number_in(row["final"] or row["points"])


def needs_a_mark(row: Saved) -> bool:
    """True if there is no mark, or only one for earlier work."""
    return mark_of(row) is None or row.is_outdated


class Marks:
    """The file is the only store, so it is read anew for each request."""

    def __init__(self, path: Path, write: Callable[[Path, bytes], None]) -> None:
        self.path, self._write = path, write
        self._saved: dict[
            tuple[str, str, str], str
        ] = {}  # by student, exercise, column

    def read(self) -> GradesFile:
        """The file as it is now."""
        return read_grades(self.path)

    def save(self, entry: Entry) -> Saved:
        """Change one cell, unless it was changed elsewhere. Gives its row."""
        stamp, grades = self.path.read_bytes(), self.read()
        row = _row_of(entry, totals_in(grades))
        text = _checked(entry, row, grades.delimiter)
        if not (
            _holds(row, entry.column, entry.before) or _holds(row, entry.column, text)
        ):
            now = row[entry.column]
            reason = (
                f"It was changed elsewhere, to \u201c{now}\u201d."
                if now
                else "It was emptied elsewhere."
            )
            raise NotSaved(reason, in_file=now)
        row[entry.column] = text
        if entry.column == "final":
            row["outdated_final"] = ""
        content = grades.as_bytes()
        if self.path.read_bytes() != stamp:
            raise NotSaved(f"Another program is writing {self.path.name}.")
        self._write(self.path, content)
        if entry.column != "outdated_final":
            self._saved[entry.student, entry.exercise, entry.column] = text
        return row

    def overwritten(self, total: Total) -> list[tuple[Saved, str, str]]:
        """The row, column and text of each entry of ours that the file no longer has.

        A spreadsheet that was open all along writes its old cells when it saves.
        """
        key = key_of(total)
        return [
            (row, column, text)
            for row in total.rows
            for column in CELLS
            if (text := self._saved.get((key, row["exercise"], column)))
            and not _holds(row, column, text)
        ]


def _holds(row: Saved, column: str, text: str) -> bool:
    return (
        row.same(column, text) or row[column].splitlines() == text.strip().splitlines()
    )


def _row_of(entry: Entry, totals: list[Total]) -> Saved:
    own = (row for each in totals if key_of(each) == entry.student for row in each.rows)
    rows = [row for row in own if row["exercise"] == entry.exercise]
    if len(rows) != 1:
        raise NotSaved(
            f"The file now has {len(rows)} rows for this exercise of theirs."
        )
    if rows[0].record.get("work", "") != entry.work:
        raise NotSaved(
            "Other work of theirs has been graded meanwhile. Reload the page."
        )
    return rows[0]


def _checked(entry: Entry, row: Saved, delimiter: str) -> str:
    """The text as the file holds it."""
    text = entry.text.strip()
    if len(text) > LONGEST_CELL // 2:
        raise NotSaved(f"It is longer than {LONGEST_CELL // 2:,} characters.")
    if entry.column == "comment" or not text:
        return "\n".join(text.splitlines())
    if (mark := number_in(text)) is None:
        raise NotSaved("A mark is a number from 0 up.")
    if mark > (number_in(row["out_of"]) or 0) and not entry.is_confirmed:
        raise NotSaved(
            f"{mark:g} is more than the {row['out_of']} points of this exercise.",
            is_question=True,
        )
    return f"{mark:.10g}".replace(".", "," if delimiter == ";" else ".")
