"""Put new rows into a grades.csv, and keep all that the instructor has entered."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from ..errors import CannotRun
from ..submissions.exercises import Course
from .grades import Row, Rules
from .grades_file import OURS, THEIRS, GradesFile, Saved
from .identity import Identity, is_saved_name
from .sheets import number_in


class Merged(NamedTuple):
    """A file with the new rows in it."""

    file: GradesFile
    is_changed: bool  # whether one of our cells in an earlier row has changed
    others: list[Saved]  # the rows of students who are not in this export


def course_change(old: GradesFile, course: Course, rules: Rules, path: Path) -> str:
    """What to report if the file was graded with another course. It may be an error."""
    points = {each.name: round(each.points, 2) for each in course.exercises}
    rows = [row for row in old.rows if row["exercise"] and row["result"]]
    if unknown := {row["exercise"] for row in rows} - points.keys():
        raise CannotRun(
            f"{path} has rows for {min(unknown)}, which this course lacks. Give the "
            "--course that it was graded with, or write another file with -o."
        )
    other = [
        row
        for row in rows
        if row.record.get("course", rules.course) != rules.course
        or number_in(row["out_of"]) not in (None, points[row["exercise"]])
    ]
    if rules.is_default and not all(row.record.get("default") for row in other):
        raise CannotRun(
            f"{path} was graded with another course, and its points would change. Give "
            "that course with --course, or write another file with -o."
        )
    if not other:
        return ""
    return (
        f"The course has changed since {path} was last graded. The points now follow "
        "the new one."
    )


def merged(
    old: GradesFile, students: Mapping[Identity, Sequence[Row]], strays: Sequence[Row]
) -> Merged:
    """The new rows take the places of their earlier ones. All the others stay."""
    earlier, rows, is_changed = old.rows_of(students), list[Saved](), False
    replaced = set[Saved]()
    for identity, fresh in students.items():
        for row in fresh:
            new = row.as_saved(old.number)
            before = next(
                (r for r in earlier[identity] if r["exercise"] == new["exercise"]), None
            )
            if before:
                replaced.add(before)
                new = _continued(before, new)
                is_changed |= not all(before.same(name, new[name]) for name in OURS)
            rows.append(new)

    left = [row for row in old.rows if row not in replaced]
    by_file = {row["file"]: row for row in left if not row["student"] and row["file"]}
    for stray in (row.as_saved(old.number) for row in strays):
        before = by_file.pop(stray["file"], None)
        left = [row for row in left if row is not before]
        rows.append(_continued(before, stray) if before else stray)
    # A file that now has an owner needs no row, unless something was typed into it.
    gone = [
        r for r in by_file.values() if not (any(r.added) or any(r[n] for n in THEIRS))
    ]
    rows += [row for row in left if row not in gone]
    rows.sort(key=lambda row: (not row["exercise"], row["student"].casefold()))
    others = [row for row in left if row["exercise"]]
    return Merged(
        replace(old, rows=rows), old.is_marked and (is_changed or bool(gone)), others
    )


def _continued(before: Saved, new: Saved) -> Saved:
    """The new row, with what the instructor has entered in the earlier one."""
    had_work = before.record.get("work") or before["file"]
    if had_work and not new.record.get("work") and new["exercise"] and before["out_of"]:
        # Late work may be for another exercise alone.
        kept = Saved(dict(before.cells), before.added)
        record = {k: v for k, v in new.record.items() if k in ("id", "name", "system")}
        kept.cells["record"] = urlencode(before.record | record)
        return kept

    for name in (*THEIRS, "outdated_final"):
        new.cells[name] = before.cells.get(name, "")
    new.added = before.added
    if "id" in before.record:
        is_new_work = before.record.get("work") != new.record.get("work")
        for name, own, typed in zip(
            ("id", "student"), before.identity, before.as_edited, strict=True
        ):
            if typed != own:
                new.cells[name] = before.cells[name]
    else:  # format 1 has no digest, so only the file's name can tell
        is_new_work = not is_saved_name(before["file"], new["file"])
    if is_new_work:
        new["outdated_final"] = before["final"]
    elif not new.is_outdated:
        new["outdated_final"] = ""
    return new


def commonest_mistakes(rows: Sequence[Saved]) -> list[tuple[str, int]]:
    """How many students made each."""
    made = {(row.identity, mistake) for row in rows for mistake in row.mistakes}
    return Counter(sorted(mistake for _, mistake in made)).most_common()
