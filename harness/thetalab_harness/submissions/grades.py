"""A class's results, as rows and as a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from .files import EXERCISES, Submission
from .roster import Student
from .verdict import Remark, Verdict, printable

COLUMNS = ("student", "exercise", "file", "result", "message", "mistakes")


class Row(NamedTuple):
    student: str
    exercise: str
    file: str
    verdict: Verdict

    def cells(self) -> dict[str, str]:
        verdict = self.verdict
        mistakes = ", ".join(sorted(verdict.mistakes))
        cells = (*self[:3], verdict.result, " ".join(verdict.lines), mistakes)
        return dict(zip(COLUMNS, map(printable, cells), strict=True))


def submissions_of(students: Sequence[Student]) -> list[Submission]:
    return [s for student in students for e in EXERCISES for s in student.candidates(e)]


def unplaced(student: Student) -> list[Path]:
    """The student's files that are neither an exercise nor used by one."""
    placed = set()
    for submission in submissions_of([student]):
        placed.add(submission.file)
        placed.update(submission.used)
    return [file.path for file in student.files if file not in placed] + student.links


def rows(
    folder: Path,
    students: Sequence[Student],
    strays: Sequence[Path],
    verdict_of: Callable[[Submission], Verdict],
) -> Iterator[Row]:
    def short(path: Path) -> str:
        return path.relative_to(folder).as_posix()

    for student in students:
        left = ", ".join(path.name for path in unplaced(student))
        note = [Remark("pass", f"Not graded: {left[:500]}.")] if left else []
        for exercise in EXERCISES:
            candidates = student.candidates(exercise)
            files = " | ".join(short(candidate.file.path) for candidate in candidates)
            remarks = _remarks(
                exercise, [(short(c.file.path), verdict_of(c)) for c in candidates]
            )
            yield Row(student.name, exercise, files, Verdict(remarks + note))
    for path in strays:
        text = "We cannot tell whose this is. Move it into a student's folder."
        yield Row("", "", short(path), Verdict([Remark("inconclusive", text)]))


def _remarks(exercise: str, judged: Sequence[tuple[str, Verdict]]) -> list[Remark]:
    if not judged:
        return [Remark("missing", f"There is no {exercise}.m or {exercise}.py.")]
    if len({(v.result, *v.parts.items()) for _, v in judged}) == 1:
        return judged[0][1].remarks
    each = " ".join(f"[{file}: {v.result}. {' '.join(v.lines)}]" for file, v in judged)
    text = f"There are {len(judged)} candidates; keep one. {each}"
    return [Remark("inconclusive", text, "several candidates")]


def commonest_mistakes(table: Sequence[Row]) -> list[tuple[str, int]]:
    """How many students made each."""
    made = {(row.student, mistake) for row in table for mistake in row.verdict.mistakes}
    return Counter(sorted(mistake for _, mistake in made)).most_common()


def as_csv(table: Sequence[Row]) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    writer.writerows(map(_inert, row.cells().values()) for row in table)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: str) -> str:
    """Excel takes these signs for a formula, and in many countries splits at `;`."""
    return re.sub(r"""(^|;)(?=[\s"]*[=+\-@])""", r"\1'", cell)[:30_000]
