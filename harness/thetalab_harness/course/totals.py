"""Each student's total, from the grades as the instructor left them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..errors import CannotRun
from .grades_file import GradesFile, Saved
from .identity import ROUNDED, Identity, is_saved_id, plain_id
from .layouts import Entry


@dataclass(eq=False)
class Total:
    """All the rows of one student."""

    identity: Identity  # as in the export
    rows: list[Saved]

    @cached_property
    def as_edited(self) -> Identity:
        """The id and name to look for in a gradebook, as the instructor left them."""
        own = self.identity
        edited = [row.as_edited for row in self.rows if "id" in row.record]
        return Identity(
            next((each.id for each in edited if each.id != own.id), own.id),
            next((each.name for each in edited if each.name != own.name), own.name),
        )

    @property
    def id(self) -> str:
        """Their id, or else their name."""
        return self.as_edited.id

    @property
    def name(self) -> str:
        """Their name."""
        return self.as_edited.name

    @property
    def label(self) -> str:
        """What a list calls them."""
        return self.name if self.id in self.name else f"{self.name} ({self.id})"

    @cached_property
    def system(self) -> str:
        """That of their export, or nothing for plain names."""
        return next((row.system for row in self.rows if row.system), "")

    @property
    def points(self) -> float | None:
        """None while a row has neither points nor a final mark."""
        marks = [row.mark for row in self.rows]
        return None if None in marks else sum(filter(None, marks))

    @property
    def out_of(self) -> float:
        """The points of all their exercises."""
        return round(sum(row.amount("out_of") or 0 for row in self.rows), 6)

    @property
    def source(self) -> tuple[str, Entry] | None:
        """The file or folder of the export that holds their work."""
        return next((row.source for row in self.rows if row.source), None)


def read_grades(path: Path) -> GradesFile:
    """A file that has marks in it."""
    grades = GradesFile.read(path)
    if not grades or not grades.is_marked:
        raise CannotRun(f"{path} holds no marks. Write it with `thetalab grade` first.")
    return grades


def totals_in(grades: GradesFile) -> list[Total]:
    """The rows by student, in the order of their names."""
    rows = [row for row in grades.rows if row["student"] and row["exercise"]]
    known = {row.identity for row in rows}
    students: dict[Identity, Total] = {}
    for row in rows:
        identity = row.identity
        if ROUNDED.fullmatch(identity.id):  # another of their rows may have it whole
            whole = {
                e
                for e in known
                if e.name == identity.name
                and e.id.isdecimal()
                and is_saved_id(identity.id, e.id)
            }
            identity = whole.pop() if len(whole) == 1 else identity
        key = Identity(plain_id(identity.id), identity.name)
        students.setdefault(key, Total(identity, [])).rows.append(row)
    return sorted(
        students.values(), key=lambda total: (total.name.casefold(), total.id)
    )


def check_totals(totals: Sequence[Total], path: Path) -> None:
    """Refuse totals that lack a row, or that might be another student's."""
    exercises = {row["exercise"] for total in totals for row in total.rows}
    ids = Counter(plain_id(total.id) for total in totals)
    for total in totals:
        [(commonest, count)] = Counter(r["exercise"] for r in total.rows).most_common(1)
        if count > 1:
            raise CannotRun(
                f"{path} has two rows for the {commonest} of {total.label}. If you "
                "copied one for another student, empty its `record`."
            )
        if lacking := exercises - {row["exercise"] for row in total.rows}:
            raise CannotRun(
                f"{path} has no row for the {min(lacking)} of {total.label}, and needs "
                "one for each exercise."
            )
        if ROUNDED.fullmatch(total.id) and "+" in total.id:
            raise CannotRun(
                f"In {path}, a spreadsheet has rounded the id of {total.label}. Run "
                "`thetalab grade` again, which restores it and keeps your marks."
            )
        if ids[plain_id(total.id)] > 1:
            raise CannotRun(
                f"{path} has two students with the id {total.id}. Keep one."
            )
