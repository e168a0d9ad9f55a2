"""Fill in a Moodle worksheet or a Canvas gradebook, and change no other cell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import CannotRun
from .archives import readable
from .grades_file import same_id
from .sheets import Sheet, inert, number_in
from .totals import Total


@dataclass
class Line:
    """A student's row of the gradebook."""

    cells: list[str]
    name: str
    id: str
    most: str = ""  # the assignment's maximum, as written
    total: Total | None = None


@dataclass
class Gradebook:
    system: str
    sheet: Sheet
    lines: list[Line]
    notes: list[str] = field(default_factory=list)


def plain(totals: Sequence[Total], system: str) -> Gradebook:
    sheet = Sheet([["student", "id", "points", "out_of"]])
    for each in totals:
        points = "" if each.points is None else sheet.number(each.points)
        sheet.rows.append(
            [inert(each.name), inert(each.id), points, sheet.number(each.out_of)]
        )
    return Gradebook(
        system, sheet, [Line([], each.name, each.id, total=each) for each in totals]
    )


def filled(
    path: Path, totals: Sequence[Total], system: str, column: str | None
) -> Gradebook:
    """`system` is the export's, if that is known."""
    sheet = Sheet.read(path)
    headings = [readable(cell).strip() for cell in sheet.rows[0]]
    rows = [row for row in sheet.rows[1:] if any(row)]
    for row in rows:
        row += [""] * (len(headings) - len(row))
    kind = "Canvas" if len(headings) > 3 and "ID" in headings[1:3] else "Moodle"
    read = _canvas if kind == "Canvas" else _moodle
    if not rows or not (found := read(headings, rows, totals, system, column)):
        raise CannotRun(
            f"{path} is neither a Moodle grading worksheet nor a Canvas gradebook, "
            "or has no student."
        )
    if system in ("Moodle", "Canvas") and system != kind:
        raise CannotRun(
            f"{path} is from {kind}, and the grades are from a {system} export."
        )

    place, lines = found
    book = Gradebook(kind, sheet, lines)
    for line in lines:
        if total := line.total:
            points, most = total.points, number_in(line.most)
            if points is not None and most and total.out_of and most != total.out_of:
                points *= most / total.out_of
                book.notes = [
                    f"The totals are scaled from {total.out_of:g} "
                    f"to the assignment's {most:g} points."
                ]
            text = "" if points is None else sheet.number(points)
            sign = re.search("[.,]", line.most)  # the teacher's own
            line.cells[place] = re.sub("[.,]", sign[0], text) if sign else text
    return book


def _chosen(headings: list[str], candidates: list[int], column: str | None) -> int:
    if column:
        wanted = rf"{re.escape(column)}( \(\d+\))?|.* \({re.escape(column)}\)"
        named = [
            k
            for k, heading in enumerate(headings)
            if re.fullmatch(wanted, heading, re.I)
        ]
        named = [k for k in named if headings[k] == column] or named
    if len(found := named if column else candidates) != 1:
        choice = ", ".join(repr(headings[k]) for k in candidates) or "its headings"
        raise CannotRun(
            f"Name the one column for the grades with --column, from {choice}."
        )
    return found[0]


def _canvas(
    headings: list[str],
    rows: list[list[str]],
    totals: Sequence[Total],
    system: str,
    column: str | None,
) -> tuple[int, list[Line]]:
    assignments = [
        k for k, heading in enumerate(headings) if re.search(r"\(\d+\)$", heading)
    ]
    place, number = _chosen(headings, assignments, column), headings.index("ID")
    most = next((row[place] for row in rows if row[0].strip() == "Points Possible"), "")
    # Another system's ids are the school's, never Canvas's own.
    school = [k for k, heading in enumerate(headings) if heading.startswith("SIS ")]
    keys = [number] if system == "Canvas" else school if system else [number, *school]
    by_id, lines = {same_id(each.id): each for each in totals}, []
    for row in (row for row in rows if row[number].strip()):
        total = next(
            filter(None, (by_id.get(same_id(readable(row[k]))) for k in keys)), None
        )
        lines.append(Line(row, readable(row[0]), row[number], most, total))
    return place, lines


def _moodle(
    headings: list[str],
    rows: list[list[str]],
    totals: Sequence[Total],
    system: str,
    column: str | None,
) -> tuple[int, list[Line]] | None:
    """Its headings are in the teacher's language, so columns are found by form."""
    cells = [[readable(row[k]).strip() for row in rows] for k in range(len(headings))]
    numbered = (
        k
        for k, each in enumerate(cells)
        if all(re.fullmatch(r"\D+\d+", c) for c in each)
    )
    if (identifier := next(numbered, None)) is None:
        return None
    # "Last modified (grade)" names the grade's own column.
    folded = [heading.casefold() for heading in headings]
    grades = [
        k
        for k, heading in enumerate(folded)
        if any(f"({heading})" in other for other in folded) or heading == "grade"
    ]
    place = _chosen(headings, grades[:1], column)
    most = (
        place + 1
        if place + 1 < len(headings) and all(number_in(c) for c in cells[place + 1])
        else None
    )
    if "scale" in folded:
        raise CannotRun(
            "This assignment is graded on a scale. Give it points in Moodle first."
        )

    # A group's number is no participant's, so groups are found by their names.
    by_name = {_folded(each.name): each for each in totals}
    by_name |= {
        _folded(each.name.removesuffix(f" ({each.id})")): each for each in totals
    }
    hits = [sum(_folded(cell) in by_name for cell in each) for each in cells]
    group = max(range(len(cells)), key=lambda k: (hits[k], -k))
    by_group = hits[group] and (group != identifier + 1 or folded[group] == "group")
    named = identifier + 1 < min(place, len(cells))
    named = named and len(set(cells[identifier + 1])) > len(rows) // 2
    blind = any(name in _folded(cells[identifier][0]) for name in by_name)
    if system == "Moodle" and named and not hits[group] and not blind:
        raise CannotRun(
            "No name in the worksheet is one that was graded. It may be another "
            "assignment's, or lack the column with the groups."
        )
    by_id, lines = {same_id(each.id): each for each in totals}, []
    for k, row in enumerate(rows):
        number = re.sub(r"\D", "", cells[identifier][k])
        total = (
            by_name.get(_folded(cells[group][k]))
            if by_group
            else by_id.get(same_id(number))
        )
        name = cells[identifier + named][k]
        lines.append(Line(row, name, number, cells[most][k] if most else "", total))
    return place, lines


def _folded(name: str) -> str:
    """As Moodle cleans a name for a folder."""
    return re.sub(r"[\W_]+", "", name).casefold()
