"""The class at a glance, as groups of students that the page can list."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..course.grades_file import Saved
from ..course.sheets import number_in
from ..course.totals import Total
from .marks import mark_of, needs_a_mark

MOST_BARS = 21


@dataclass
class Group:
    """Some students, who have one thing in common."""

    key: str  # in an address
    title: str
    label: str = ""  # beside the others of its kind
    students: list[Total] = field(default_factory=list)


def sum_of(total: Total) -> float | None:
    """A student's points, or None while a row has none."""
    marks = list(map(mark_of, total.rows))
    return None if None in marks else round(sum(filter(None, marks)), 6)


def maximum_of(total: Total) -> float:
    """The points of all their exercises."""
    return round(sum(number_in(row["out_of"]) or 0 for row in total.rows), 6)


def mistakes_of(total: Total) -> list[str]:
    """The names of a student's mistakes, in all exercises."""
    return sorted({name for row in total.rows for name in row.mistakes})


class Overview:
    """All the groups of a class."""

    def __init__(self, totals: Sequence[Total]) -> None:
        self.everyone = Group("", "All students", students=list(totals))
        waiting = [each for each in totals if any(map(needs_a_mark, each.rows))]
        self.undecided = Group("undecided", "Still need a mark", students=waiting)
        self.bars = _bars(totals)
        self.parts = _parts(totals)
        self.mistakes = _mistakes(totals)

    def group(self, key: str) -> Group:
        """The group with this key. One that has lost its last student is empty."""
        of_parts = (group for each in self.parts.values() for group in each.values())
        groups = (self.everyone, self.undecided, *self.bars, *of_parts, *self.mistakes)
        return next((each for each in groups if each.key == key), Group(key, "Nobody"))


def _bars(totals: Sequence[Total]) -> list[Group]:
    """The distribution of the totals that are complete."""
    sums = {each: points for each in totals if (points := sum_of(each)) is not None}
    highest = max([0, *sums.values(), *map(maximum_of, totals)])
    width = 1 if highest < MOST_BARS else math.ceil(highest / 10)
    is_whole = width == 1 and all(float(each).is_integer() for each in sums.values())
    bars = []
    for low in range(0, int(highest) + 1, width):
        span = f"{low}" if is_whole else f"{low} to below {low + width}"
        own = [each for each, points in sums.items() if low <= points < low + width]
        bars.append(Group(f"total {low}", f"A total of {span}", str(low), own))
    return bars


def _results(row: Saved) -> Iterator[tuple[str, str]]:
    """Each part's name and result. The mark decides an exercise of one part."""
    if len(scores := row.scores) > 1:
        yield from ((f"{row['exercise']}: {each.name}", each.result) for each in scores)
    elif (mark := mark_of(row)) is None:
        yield row["exercise"], "inconclusive"
    else:
        yield (
            row["exercise"],
            "pass" if mark >= (number_in(row["out_of"]) or 0) else "fail",
        )


def _parts(totals: Sequence[Total]) -> dict[str, dict[str, Group]]:
    """For each part, the students with each result."""
    words = {"pass": "full points", "fail": "fewer points", "inconclusive": "undecided"}
    parts: dict[str, dict[str, Group]] = {}
    for total in totals:
        for name, result in (each for row in total.rows for each in _results(row)):
            if name not in parts:
                parts[name] = {
                    r: Group(f"{r} {name}", f"{name}, {word}", word)
                    for r, word in words.items()
                }
            parts[name][result].students.append(total)
    return parts


def _mistakes(totals: Sequence[Total]) -> list[Group]:
    """The commonest come first."""
    groups: dict[str, Group] = {}
    for total in totals:
        for name in mistakes_of(total):
            group = Group(f"mistake {name}", f"Mistake: {name}", name)
            groups.setdefault(name, group).students.append(total)
    return sorted(groups.values(), key=lambda each: (-len(each.students), each.label))
