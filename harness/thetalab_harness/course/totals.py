"""Each student's total, from the grades as the instructor left them."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ..errors import CannotRun
from .grades_file import GradesFile, Saved, same_id
from .layouts import Entry, exported


@dataclass(eq=False)
class Total:
    rows: list[Saved]

    @property
    def name(self) -> str:
        return self.rows[0]["student"]

    @property
    def id(self) -> str:
        return self.rows[0]["id"]

    @property
    def points(self) -> float | None:
        """None while a row has neither points nor a final mark."""
        marks = [row.mark for row in self.rows]
        return None if None in marks else sum(filter(None, marks))

    @property
    def out_of(self) -> float:
        return sum(row.amount("out_of") or 0 for row in self.rows)

    @property
    def source(self) -> tuple[str, Entry] | None:
        """The file or folder of the export that holds their work."""
        for row in self.rows:
            parts = row["file"].split(" | ")[0].split("/")
            for depth, part in enumerate(parts, 1):
                is_folder = depth < len(parts) and not part.lower().endswith(".zip")
                if entry := exported(part, is_folder):
                    return part, entry
        return None


def read_totals(path: Path) -> list[Total]:
    grades = GradesFile.read(path)
    if not grades or not grades.is_marked:
        raise CannotRun(f"{path} holds no marks. Write it with `thetalab grade` first.")
    students: dict[tuple[str, str], Total] = {}
    for row in (row for row in grades.rows if row["student"] and row["exercise"]):
        total = students.setdefault((same_id(row["id"]), row["student"]), Total([]))
        if any(row["exercise"] == other["exercise"] for other in total.rows):
            raise CannotRun(
                f"{path} has two rows for the {row['exercise']} of {row['student']}."
            )
        total.rows = sorted([*total.rows, row], key=lambda each: each["exercise"])
    exercises = {row["exercise"] for total in students.values() for row in total.rows}
    for total in students.values():
        if lacking := exercises - {row["exercise"] for row in total.rows}:
            raise CannotRun(
                f"{path} has no row for the {min(lacking)} of {total.name}, and needs "
                "one for each exercise."
            )
    ids = Counter(number for number, _ in students)
    for number in (number for number in ids if ids[number] > 1):
        raise CannotRun(f"{path} has two students with the id {number}. Keep one.")
    return sorted(students.values(), key=lambda total: total.name.casefold())
