"""Put new rows into a grades.csv, and keep all that the instructor has entered."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from ..errors import CannotRun
from ..submissions.exercises import Course
from .digests import of_work
from .grades import Row, Rules
from .grades_file import OURS, THEIRS, GradesFile, Saved
from .identity import Identity, is_saved_name, plain_id
from .sheets import number_in
from .student import Student


class Merged(NamedTuple):
    """A file with the new rows in it."""

    file: GradesFile
    is_changed: bool  # whether one of our cells in an earlier row has changed
    others: list[Saved]  # the rows of students who are not in this export
    superseded: list[Saved]  # rows that stay, as they are for later work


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


def follow_renames(old: GradesFile, students: Sequence[Student], path: Path) -> None:
    """Give their rows to students whose id had another name, or refuse.

    That is certain if the instructor has typed in the new name, or if the marking was
    blind and the work is the same.
    """
    own = old.rows_of([each.identity for each in students])
    taken = {row for rows in own.values() for row in rows}
    left = defaultdict[tuple[str, str], list[Saved]](list)
    for row in (row for row in old.rows if row.system and row not in taken):
        left[row.system, plain_id(row.as_edited.id)].append(row)
    names = {row.identity.name for row in old.rows if row["exercise"]}
    for student in (each for each in students if not own[each.identity]):
        number, name = student.identity
        if not (rows := left[student.system, plain_id(number)]):
            continue
        was_blind = len(names) == 1 and any(
            row["student"].endswith(")") for row in rows
        )
        is_typed_in = any(is_saved_name(row.as_edited.name, name) for row in rows)
        if not (is_typed_in or (was_blind and _has_the_work(student, rows))):
            raise CannotRun(
                f"The id {number} is {rows[0]['student']} in {path}, and {name} in "
                "this "
                "export. If it is another assignment's, write another file with -o. If "
                "it is the same student, write the new name into `student`."
            )
        for row in rows:
            row["student"] = student.name
            if row.record:
                row.cells["record"] = urlencode(row.record | student.identity._asdict())


def _has_the_work(student: Student, rows: Sequence[Saved]) -> bool:
    student = student.unread_copy()
    digests = {of_work(student, exercise) for exercise in student.work}
    return any(row.record.get("work") in digests or not row.record for row in rows)


def merged(
    old: GradesFile, students: Mapping[Identity, Sequence[Row]], strays: Sequence[Row]
) -> Merged:
    """The new rows take the places of their earlier ones. All the others stay."""
    earlier, rows, is_changed = old.rows_of(students), list[Saved](), False
    replaced, superseded = set[Saved](), list[Saved]()
    for identity, fresh in students.items():
        for row in fresh:
            new = row.as_saved(old.number)
            before = next(
                (r for r in earlier[identity] if r["exercise"] == new["exercise"]), None
            )
            if before:
                replaced.add(before)
                if _is_superseded(new, before):
                    superseded.append(before)
                if before in superseded[-1:] or _adds_nothing(row, before):
                    new = _kept(before, new)
                else:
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
        replace(old, rows=rows),
        old.is_marked and (is_changed or bool(gone)),
        others,
        superseded,
    )


def _is_superseded(new: Saved, before: Saved) -> bool:
    """True if this work was graded once, and another export has replaced it since."""
    old, work = before.record, new.record.get("work")
    is_from_elsewhere = old.get("export") != new.record.get("export")
    return is_from_elsewhere and work in old.get("replaced", "").split()


def _adds_nothing(row: Row, before: Saved) -> bool:
    """True if the earlier work still counts. Late work may be one exercise alone."""
    work = before.record.get("work")
    has_changed = (
        work != row.record.get("work")
        if work
        else bool(before["file"]) and "work" not in row.record
    )
    is_enough = row.holds == "unread files" and before["result"] == "pass"
    return (
        has_changed and bool(before["out_of"]) and (row.holds == "nothing" or is_enough)
    )


def _kept(before: Saved, new: Saved) -> Saved:
    """The earlier row, with the record of whose it is."""
    record = {k: v for k, v in new.record.items() if k in ("id", "name", "system")}
    return Saved(
        before.cells | {"record": urlencode(before.record | record)}, before.added
    )


def _continued(before: Saved, new: Saved) -> Saved:
    """The new row, with what the instructor has entered in the earlier one."""
    for name in (*THEIRS, "outdated_final"):
        new.cells[name] = before.cells.get(name, "")
    new.added = before.added
    if "id" in before.record:
        is_new_work = before.record.get("work") != new.record.get("work")
        digests = f"{before.record.get('replaced', '')} {before.record.get('work', '')}"
        if earlier := [
            each for each in digests.split() if each != new.record.get("work")
        ]:
            new.cells["record"] = urlencode(
                new.record | {"replaced": " ".join(earlier[-5:])}
            )
        for name, own, typed in zip(
            ("id", "student"), before.identity, before.as_edited, strict=True
        ):
            if typed != own:
                new.cells[name] = before.cells[name]
    else:  # format 1 has no digest, so only the file's name can tell
        name = new["file"].rpartition("/")[2]
        was_unread = not before["file"] and name in before["message"]
        is_new_work = not (was_unread or is_saved_name(before["file"], new["file"]))
    if is_new_work:
        new["outdated_final"] = before["final"]
    elif not new.is_outdated:
        new["outdated_final"] = ""
    return new


def commonest_mistakes(rows: Sequence[Saved]) -> list[tuple[str, int]]:
    """How many students made each."""
    made = {(row.identity, mistake) for row in rows for mistake in row.mistakes}
    return Counter(sorted(mistake for _, mistake in made)).most_common()
