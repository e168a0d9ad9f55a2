"""grades.csv, format 2: write it, and read it as the instructor saved it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import CannotRun
from .archives import readable
from .grades import Row
from .sheets import BOM, Sheet, as_typed, inert, number_in

OURS = (
    "student",
    "exercise",
    "file",
    "result",
    "message",
    "mistakes",
    "id",
    "late",
    "points",
    "out_of",
    "parts",
)
THEIRS = ("final", "comment")  # the instructor fills these in
# The columns of format 1 keep their places.
COLUMNS = (*OURS[:-1], "final", "parts", "comment")


@dataclass(eq=False)
class Saved:
    """A row of the file."""

    cells: dict[str, str]  # under our headings, and THEIRS
    added: list[str]  # under the columns that they added

    def __getitem__(self, name: str) -> str:
        return as_typed(self.cells.get(name, "")).strip()

    def amount(self, name: str) -> float | None:
        if (value := number_in(self[name])) is None and self[name]:
            raise CannotRun(
                f"The {name} of {self['student']} for {self['exercise']} "
                f"is {self[name]!r}, which is no number from 0 up."
            )
        return value

    @property
    def mark(self) -> float | None:
        return self.amount("final" if self["final"] else "points")


@dataclass
class GradesFile:
    rows: list[Saved] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)  # of their columns
    delimiter: str = ","
    is_marked: bool = True  # as that of 0.1.0 is not

    @classmethod
    def read(cls, path: Path) -> GradesFile | None:
        """None if it is some other table."""
        sheet = Sheet.read(path)
        width = max(map(len, sheet.rows))
        table = [
            [*map(readable, row), *[""] * (width - len(row))] for row in sheet.rows
        ]
        heads = [
            [re.sub(r"[ -]", "_", c.strip().lower()) for c in row] for row in table
        ]
        # A sort may have taken the headings along.
        top = next(
            (
                k
                for k, row in enumerate(heads)
                if {"student", "exercise", "result"} <= set(row)
            ),
            None,
        )
        if top is None:
            return None
        names, headings = heads[top], table.pop(top)
        places = {name: names.index(name) for name in COLUMNS if name in names}
        added = [k for k in range(width) if k not in places.values()]
        saved = []
        for row in (row for row in table if any(row)):
            cells = {name: row[k] for name, k in places.items()}
            saved.append(Saved(cells, [row[k] for k in added]))
        return cls(
            saved,
            [headings[k] for k in added],
            sheet.delimiter,
            {"points", "out_of"} <= set(places),
        )


def same_id(text: str) -> str:
    """A spreadsheet drops a number's leading zeros, and pandas may add .0."""
    text = re.sub(r"^(\d+)\.0$", r"\1", text.strip())
    return text.lstrip("0") or text


def regraded(table: Sequence[Row], old: GradesFile) -> tuple[bytes, bool]:
    """The new file, with all that they typed; and whether our cells changed."""
    sheet, left, changed = (
        Sheet([[*COLUMNS, *old.headings]], old.delimiter, BOM),
        list(old.rows),
        False,
    )
    fresh = [
        {
            name: inert(value)
            if isinstance(value, str)
            else ""
            if value is None
            else sheet.number(value)
            for name, value in row.cells().items()
        }
        for row in table
    ]
    found: list[Saved | None] = [None] * len(fresh)
    # A spreadsheet may spoil a name's letters, or write a long id as 1.2E+11.
    for keys in (("id", "student"), ("id",), ("student",), ("file",)):
        index: dict[tuple[str, ...], list[Saved]] = {}
        for saved in left:
            if _may_match_by(keys, saved):
                index.setdefault(_key(saved, keys), []).append(saved)
        for k, cells in enumerate(fresh):
            key = _key(Saved(cells, []), keys)
            if not found[k] and all(key[1:]) and len(index.get(key, ())) == 1:
                left.remove(match := index.pop(key)[0])
                found[k] = match

    def write(ours: Mapping[str, str], before: Saved | None) -> None:
        cells = {name: before.cells.get(name, "") if before else "" for name in THEIRS}
        cells |= ours
        added = before.added if before else [""] * len(old.headings)
        sheet.rows.append([*(cells[name] for name in COLUMNS), *added])

    for cells, before in zip(fresh, found, strict=True):
        write(cells, before)
        changed |= bool(
            before
            and any(before[name] != as_typed(cells[name]).strip() for name in OURS)
        )
    for saved in left:  # no longer in the export
        if any(saved.added) or any(saved[name] for name in THEIRS):
            write({name: inert(saved[name]) for name in OURS}, saved)
    return sheet.as_bytes(), old.is_marked and (changed or bool(left))


def _may_match_by(keys: Sequence[str], saved: Saved) -> bool:
    """By one of id and name, only if the other is spoilt or was a stand-in."""
    if keys == ("student",):
        return not saved["id"].isalnum()
    return keys != ("id",) or "?" in saved["student"] or saved["id"] in saved["student"]


def _key(saved: Saved, keys: Sequence[str]) -> tuple[str, ...]:
    """Namesakes get their id after the name, and may come and go."""
    cells = (saved[key].removesuffix(f" ({saved['id']})") for key in keys)
    return saved["exercise"], *map(same_id, cells)
