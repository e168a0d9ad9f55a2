"""Fill in a Moodle worksheet or a Canvas gradebook, and change no other cell."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..errors import CannotRun
from .archives import readable
from .matching import Line, match
from .sheets import Sheet, inert, number_in
from .totals import Total

EXCUSED = ("ex", "excused")
NO_GRADE = ("", "-")
# Moodle's headings are in the teacher's language.
GROUP = re.compile(
    r"gr(oup|oupe|oep|up|upa|upo|upp|uppe|uppo|uppa)|csoport|ryhmä|skupina|группа|група|ομάδα|小组|群組|グループ|그룹"
)
FULL_NAME = re.compile(
    r"full ?name|vollständiger name|nom complet|nom(bre|e) completo|volledige naam"
)
MAXIMUM = re.compile(r"m[aá]x|massim|bestwert|höchst|hoogste|макс|最高|最大|최고|최대")
SCALE = re.compile(r"scale|skala|[ée]chelle|barème|escala|scala|schaal|шкала")


@dataclass
class Gradebook:
    """The file for the upload, and what was done to each of its students."""

    system: str
    sheet: Sheet
    lines: list[Line]
    graded: list[Line] = field(default_factory=list)
    kept: dict[Line, str] = field(default_factory=dict)  # with the grade that it had
    differing: set[Total] = field(default_factory=set)  # whose kept grade is another
    notes: list[str] = field(default_factory=list)


class Layout(NamedTuple):
    """Where the parts of a gradebook are."""

    lines: list[Line]
    place: int  # of the grades
    maximum: str | None  # as it is written, if it was found
    has_a_scale: bool = False


def plain(totals: Sequence[Total], system: str) -> Gradebook:
    """A row for each student, for no system in particular."""
    book = Gradebook(system, Sheet([["student", "id", "points", "out_of"]]), [])
    namesakes = Counter(each.name for each in totals)
    for each in totals:
        points = "" if each.points is None else book.sheet.number(each.points)
        name = each.label if namesakes[each.name] > 1 else each.name
        book.sheet.rows.append(
            [inert(name), inert(each.id), points, book.sheet.number(each.out_of)]
        )
        book.lines.append(Line([], each.name, each.id, total=each))
    book.graded = [
        line for line in book.lines if line.total and line.total.points is not None
    ]
    return book


def filled(
    path: Path,
    totals: Sequence[Total],
    column: str | None,
    group_column: str | None,
    replace: bool,
) -> Gradebook:
    """The gradebook with the totals. It keeps its grades, unless we `replace` them."""
    sheet = Sheet.read(path, _is_the_headings)
    top = next((k for k, row in enumerate(sheet.rows) if _is_the_headings(row)), 0)
    headings = [readable(cell).strip() for cell in sheet.rows[top]]
    rows = [row for row in sheet.rows[top + 1 :] if "".join(row).strip()]
    for row in rows:
        row += [""] * (len(headings) - len(row))
    is_canvas = {"student", "id"} <= set(map(str.casefold, headings)) and len(
        headings
    ) > 3
    system = "Canvas" if is_canvas else "Moodle"
    layout = (
        _canvas(headings, rows, column)
        if is_canvas
        else _moodle(headings, rows, totals, column, group_column)
    )
    if not (layout and layout.lines):
        raise CannotRun(
            f"{path} is neither a Moodle grading worksheet nor a Canvas gradebook. It "
            "must have a row for each student, and no row of your own."
        )
    for other in {total.system for total in totals} & {"Moodle", "Canvas"} - {system}:
        raise CannotRun(
            f"{path} is from {system}, and the grades are from a {other} export."
        )

    match(layout.lines, totals, system)
    book = Gradebook(system, sheet, layout.lines)
    maximum = _maximum(layout, path)
    for line in layout.lines:
        if line.total:
            _fill(book, line, line.total, layout, maximum, replace)
    return book


def _is_the_headings(row: Sequence[str]) -> bool:
    """False for a title line above them."""
    return sum(bool(cell.strip()) for cell in row) >= 3


def _maximum(layout: Layout, path: Path) -> float:
    if layout.has_a_scale:
        raise CannotRun(
            "This assignment is graded on a scale. Give it points in Moodle first."
        )
    if not (text := layout.maximum):
        raise CannotRun(
            f"We cannot find the assignment's maximum in {path}, so we cannot scale "
            "the marks. Use the file as it was downloaded."
        )
    # 1,000 may be one or a thousand.
    if not (maximum := number_in(text)) or re.fullmatch(r"\d+[.,]\d{3}", text):
        raise CannotRun(
            f"We cannot read the assignment's maximum {text!r} in {path}. Write it as "
            "a number above 0, with no separator of thousands."
        )
    return maximum


def _fill(
    book: Gradebook,
    line: Line,
    total: Total,
    layout: Layout,
    maximum: float,
    replace: bool,
) -> None:
    points, old = total.points, readable(line.cells[layout.place]).strip()
    if points is not None and total.out_of and maximum != total.out_of:
        points *= maximum / total.out_of
        note = (
            f"Each total out of {total.out_of:g} is scaled to the assignment's "
            f"{maximum:g} points."
        )
        book.notes += [] if note in book.notes else [note]
    if old not in NO_GRADE and (
        points is None or not replace or old.lower() in EXCUSED
    ):
        book.kept[line] = old
        if points is not None and number_in(old) != round(points, 2):
            book.differing.add(total)
    elif points is not None:
        text, sign = book.sheet.number(points), re.search("[.,]", layout.maximum or "")
        line.cells[layout.place] = re.sub("[.,]", sign[0], text) if sign else text
        book.graded.append(line)


def _chosen(
    headings: list[str],
    candidates: list[int],
    column: str | None,
    option: str = "--column",
) -> int:
    if column:
        wanted = rf"{re.escape(column)}( \(\d+\))?|.* \({re.escape(column)}\)"
        named = [k for k, each in enumerate(headings) if each == column]
        named = named or [
            k for k, each in enumerate(headings) if re.fullmatch(wanted, each, re.I)
        ]
    if len(found := named if column else candidates) != 1:
        choice = ", ".join(repr(headings[k]) for k in candidates) or "its headings"
        what = "grades" if option == "--column" else "groups"
        raise CannotRun(
            f"Name the one column for the {what} with {option}, from {choice}."
        )
    return found[0]


def _canvas(headings: list[str], rows: list[list[str]], column: str | None) -> Layout:
    assignments = [k for k, each in enumerate(headings) if re.search(r"\(\d+\)$", each)]
    place, folded = (
        _chosen(headings, assignments, column),
        [e.casefold() for e in headings],
    )
    name, number = folded.index("student"), folded.index("id")
    school = [
        k for k, each in enumerate(folded) if each.startswith(("sis ", "integration"))
    ]
    lines = [
        Line(
            row,
            readable(row[name]).strip(),
            row[number].strip(),
            {k: readable(row[k]).strip() for k in school},
        )
        for row in rows
        if row[number].strip()
    ]
    possible = (
        row[place].strip()
        for row in rows
        if readable(row[name]).casefold().split() == ["points", "possible"]
    )
    return Layout(lines, place, next(possible, None))


def _moodle(
    headings: list[str],
    rows: list[list[str]],
    totals: Sequence[Total],
    column: str | None,
    group_column: str | None,
) -> Layout | None:
    """Its headings are in the teacher's language, so most columns are found by form."""
    cells = [[readable(row[k]).strip() for row in rows] for k in range(len(headings))]
    folded = [heading.casefold() for heading in headings]
    groups = [k for k, heading in enumerate(folded) if GROUP.fullmatch(heading)]
    if group_column:
        groups = [_chosen(headings, [], group_column, "--group-column")]
    numbered = [
        k for k, each in enumerate(cells) if k not in groups and _are_identifiers(each)
    ]
    numbered.sort(key=lambda k: folded[k] not in ("identifier", "id"))
    if not numbered:
        return None
    # "Last modified (grade)" names the grade's own column.
    grades = [
        k
        for k, each in enumerate(folded)
        if each == "grade" or any(f"({each})" in other for other in folded)
    ]
    identifier, place = numbered[0], _chosen(headings, grades[:1], column)
    maximum = _column_of_the_maximum(folded, cells, place)
    others = [
        k
        for k in range(len(headings))
        if k not in (identifier, place, maximum, *groups)
    ]
    name = _column_of_the_names(folded, cells, others, totals)

    lines = []
    for k, row in enumerate(rows):
        word, number = re.findall(r"\D+|\d+", cells[identifier][k])
        line = Line(
            row, "" if name is None else cells[name][k], number, blind_name=word
        )
        line.other_ids = {j: cells[j][k] for j in others if j != name}
        line.group = cells[groups[0]][k] if groups else ""
        lines.append(line)
    written = set(cells[maximum]) if maximum is not None else set()
    beside = cells[place + 1] if maximum is None and place + 1 < len(cells) else []
    has_a_scale = any(map(SCALE.fullmatch, folded)) or any(
        "\n" in each for each in (*written, *beside)
    )
    return Layout(
        lines, place, written.pop() if len(written) == 1 else None, has_a_scale
    )


def _are_identifiers(cells: Sequence[str]) -> bool:
    """Such as "Participant 11": one word for all, and another number for each."""
    found = [re.fullmatch(r"(\D+)\d+", cell) for cell in cells]
    return (
        all(found)
        and len({each[1] for each in found if each}) == 1
        and len(set(cells)) == len(cells)
    )


def _column_of_the_maximum(
    folded: Sequence[str], cells: Sequence[Sequence[str]], place: int
) -> int | None:
    """In a language that we do not know, it follows the grade and has two decimals."""
    named = [
        k for k, heading in enumerate(folded) if k != place and MAXIMUM.search(heading)
    ]
    if len(named) == 1 or place + 1 in named:
        return named[0] if len(named) == 1 else place + 1
    following = set(cells[place + 1]) if place + 1 < len(cells) and not named else set()
    is_one = len(following) == 1 and re.fullmatch(r"[\d., ]+[.,]\d\d", following.pop())
    return place + 1 if is_one and folded[place] != "grade" else None


def _column_of_the_names(
    folded: Sequence[str],
    cells: Sequence[Sequence[str]],
    columns: Sequence[int],
    totals: Sequence[Total],
) -> int | None:
    """By its heading, or by the names in it, or as the first that looks like names."""
    names = {total.name for total in totals if total.name != total.id}

    def looks_like_names(column: Sequence[str]) -> bool:
        is_worded = all(re.match(r"[^\W\d][^@]*$", cell) for cell in column)
        return is_worded and 2 * len(set(column)) > len(column)

    found = [k for k in columns if FULL_NAME.fullmatch(folded[k])]
    hits = {k: len(names & set(cells[k])) for k in columns}
    found += sorted((k for k in columns if hits[k]), key=lambda k: -hits[k])
    found += [
        k for k in columns[:2] if looks_like_names(cells[k]) and "stat" not in folded[k]
    ]
    return next(iter(found), None)
