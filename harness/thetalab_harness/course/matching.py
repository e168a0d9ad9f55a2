"""Find each student's row in a gradebook. Where that is not certain, refuse."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..errors import CannotRun
from .identity import ROUNDED, is_saved_id, is_saved_name, plain_id
from .layouts import GROUP_NAME
from .totals import Total

REMEDY = (
    "Check that it is this assignment's, or correct `id` and `student` in the grades."
)


@dataclass(eq=False)
class Line:
    """A student's row of a gradebook."""

    cells: list[str]
    name: str  # empty if the gradebook has no names
    id: str  # the system's own number
    other_ids: dict[int, str] = field(default_factory=dict)  # by column
    group: str = ""
    blind_name: str = ""  # the word that Moodle writes for every name in blind marking
    total: Total | None = None
    is_by_group: bool = False  # whether the total is that of their group

    @property
    def label(self) -> str:
        """What a list calls it."""
        return f"{self.name} ({self.id})" if self.name else self.id


class Index:
    """The lines of a gradebook, by each thing that may identify a student."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines, self.has_groups = lines, any(line.group for line in lines)
        self.by_id = defaultdict[str, list[Line]](list)
        self.by_any_id = defaultdict[str, list[Line]](list)
        self.by_name = defaultdict[str, list[Line]](list)
        self.by_group = defaultdict[str, list[Line]](list)
        for line in lines:
            self.by_id[plain_id(line.id)].append(line)
            for cell in {
                plain_id(e.casefold()) for e in (line.id, *line.other_ids.values())
            }:
                self.by_any_id[cell].append(line)
            if line.name:
                self.by_name[_plain_name(line.name)].append(line)
            if line.group:
                self.by_group[_as_folder(line.group)].append(line)


def match(lines: Sequence[Line], totals: Sequence[Total], system: str) -> None:
    """Give each line its total. `system` is the gradebook's."""
    column = _column_of_the_ids(lines, [t for t in totals if t.system != system])
    index = Index(lines)
    for total in totals:
        if total.system == system:
            found = _by_own_id(index, total)
        else:
            found = _by_other_id(index, total, column)
        if len(found) > 1 and not all(line.is_by_group for line in found):
            rows = " and ".join(line.label for line in found[:2])
            raise CannotRun(
                f"{total.label} could be both {rows} in the gradebook. {REMEDY}"
            )
        for line in found:
            if line.total:
                both = f"{line.total.label} and {total.label}"
                raise CannotRun(
                    f"Both {both} would get the row of {line.label}. {REMEDY}"
                )
            line.total = total
    if totals and not any(line.total for line in lines):
        raise CannotRun(f"No student in the gradebook is one that was graded. {REMEDY}")


def _conflict(total: Total, line: Line, hint: str = "") -> CannotRun:
    return CannotRun(
        f"The id {total.id} is {total.name} in the grades, and {line.name} in the "
        f"gradebook. {REMEDY}{hint}"
    )


# The export and the gradebook are from one system.


def _by_own_id(index: Index, total: Total) -> list[Line]:
    numbered = index.by_id[plain_id(total.id)]
    if total.system == "Canvas":
        return _in_canvas(index.lines, numbered, total)
    if own := [line for line in numbered if _is_moodle_name(total.name, line)]:
        return own
    # A group's number is no participant's, so groups are found by their names.
    members = index.by_group[_as_folder(total.name)]
    if len(groups := {line.group for line in members}) > 1:
        raise CannotRun(
            f"The folder of {total.label} could be that of "
            f"{' or '.join(sorted(groups))}. Rename one of these groups."
        )
    for line in members:
        line.is_by_group = True
    if members or not numbered:
        return members
    if not index.has_groups or any(_is_moodle_name(total.name, e) for e in index.lines):
        if not numbered[0].name:
            return numbered
        raise _conflict(
            total, numbered[0], " If these are groups, give --group-column."
        )
    return []


def _as_folder(name: str) -> str:
    """A name as Moodle cleans it for a folder. Other punctuation stays."""
    name = re.sub(r"""[&<>"`|':\\/\x00-\x1f]""", "", unicodedata.normalize("NFC", name))
    return " ".join(name.replace("_", " ").split())


def _is_moodle_name(folder: str, line: Line) -> bool:
    """True if a folder has this student's name, or the word of blind marking."""
    folder, name = _as_folder(folder), _as_folder(line.name)
    if folder == _as_folder(line.blind_name):
        return True
    forms = [name, f"{_as_folder(line.group)}-{name}"]  # the second is older Moodle's
    return bool(name) and any(
        is_saved_name(each, folder) or is_saved_name(folder, each) for each in forms
    )


def _in_canvas(lines: Sequence[Line], numbered: list[Line], total: Total) -> list[Line]:
    """A group's files carry its name and one member's id."""
    if not numbered or any(_is_canvas_name(total.name, line.name) for line in numbered):
        return numbered
    is_a_person = any(_is_canvas_name(total.name, line.name) for line in lines)
    if is_a_person or not (
        GROUP_NAME.match(total.name) or re.search(r"\d", total.name)
    ):
        hint = " If it is a group, write this member's name into `student`."
        raise _conflict(total, numbered[0], "" if is_a_person else hint)
    return numbered


def _is_canvas_name(short: str, name: str) -> bool:
    """Canvas writes "Lovelace, Ada" as lovelaceada."""
    words, short = _words(name), "".join(_words(short))
    forms = ["".join(words[k:] + words[:k]) for k in range(len(words))]
    forms += ["".join(_words(re.sub(r"[^\x00-\x7f]", "", name))), *words]
    return not name or any(is_saved_name(each, short) for each in forms)


def _words(name: str) -> list[str]:
    """In lower case, and without accents."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return re.findall(r"(?:[^\W_]|\?)+", re.sub("['\u2019]", "", plain))


# The export is from elsewhere, so its ids are the school's.


def _column_of_the_ids(lines: Sequence[Line], totals: Sequence[Total]) -> int | None:
    """The one column that holds most of the numbers. The system's own number is -1."""
    hits: dict[int, set[tuple[Line, Total]]] = {}
    by_id = {plain_id(total.id): total for total in totals if total.id.isdecimal()}
    for line in lines:
        for column, cell in (*line.other_ids.items(), (-1, line.id)):
            total = by_id.get(plain_id(cell))
            # Only a plain name may stand for the system's own number.
            if total and (column >= 0 or not total.system):
                hits.setdefault(column, set()).add((line, total))
    ranked = Counter({column: len(each) for column, each in hits.items()}).most_common(
        2
    )
    if len(ranked) == 2 and ranked[0][1] == ranked[1][1]:
        for line, total in hits[ranked[0][0]] - hits[ranked[1][0]]:
            raise CannotRun(
                f"The number {total.id} is in two columns of the gradebook, so it may "
                "or "
                f"may not be {line.label}. Put the student's login or name into `id`."
            )
    return ranked[0][0] if ranked else None


def _by_other_id(index: Index, total: Total, column: int | None) -> list[Line]:
    def ids_of(line: Line) -> list[str]:
        if not total.id.isdecimal():
            return [cell.casefold() for cell in line.other_ids.values()]
        return [] if column is None else [line.other_ids.get(column, line.id)]

    key = plain_id(total.id.casefold())
    numbered = [e for e in index.by_any_id[key] if key in map(plain_id, ids_of(e))]
    has_name = (
        total.identity.name != total.identity.id or total.name != total.identity.name
    )
    for line in numbered:
        own, theirs = set(_words(total.name)), set(_words(line.name))
        if has_name and not (own <= theirs or theirs <= own):
            raise _conflict(total, line)
    if numbered:
        return numbered

    def has_another_number(line: Line) -> bool:
        cells = line.other_ids.values() if column is None else ids_of(line)
        numbers = [
            each
            for each in cells
            if each.isdecimal()
            or ROUNDED.fullmatch(each)
            or (each and column is not None)
        ]
        return bool(numbers) and not any(
            is_saved_id(each, total.id) for each in numbers
        )

    named = index.by_name[_plain_name(total.name)]
    if total.id.isdecimal():
        named = [line for line in named if not has_another_number(line)]
    similar = index.by_group[_as_folder(total.name)]
    members = [line for line in similar if line.group == total.name and not named]
    for line in members:
        line.is_by_group = True
    return named or members


def _plain_name(name: str) -> str:
    """Letter case and "Last, First" do not matter. Accents and punctuation do."""
    last, _, first = unicodedata.normalize("NFC", name).partition(",")
    return " ".join(f"{first} {last}".replace("_", " ").casefold().split())
