"""A class's results: a row for each student and exercise, with its marks."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from ..submissions.files import EXERCISES, Exercise, Submission
from ..submissions.verdict import Remark, Verdict, note, printable
from .course_file import Course
from .student import Student

PARTS_OF = {
    "lab": ("draw", "tosses", "ml", "map", "gradient"),
    "mygradientascent": ("ascent",),
}


class Row(NamedTuple):
    student: Student
    exercise: str
    file: str
    verdict: Verdict
    course: Course

    @property
    def points(self) -> float | None:
        """None if anything is left for the instructor to judge."""
        parts = self.verdict.parts
        if "inconclusive" in (self.verdict.result, *parts.values()):
            return None
        return sum(self.course.points[part] for part in parts if parts[part] == "pass")

    def cells(self) -> dict[str, str | float | None]:
        texts = {
            "student": self.student.name,
            "exercise": self.exercise,
            "file": self.file,
            "result": self.verdict.result,
            "message": " ".join(self.verdict.lines),
            "mistakes": ", ".join(sorted(self.verdict.mistakes)),
            "id": self.student.id,
            "late": "yes" * self.student.late,
        }
        out_of = sum(
            self.course.points[part] for part in PARTS_OF.get(self.exercise, ())
        )
        marks = {"points": self.points, "out_of": out_of if self.exercise else None}
        return {**{name: printable(text) for name, text in texts.items()}, **marks}


def rows(
    students: Sequence[Student],
    strays: Sequence[str],
    verdict_of: Callable[[Submission], Verdict],
    course: Course,
) -> Iterator[Row]:
    for student in students:
        left = ", ".join(PurePosixPath(path).name for path in student.unplaced)
        notes = [Remark("pass", f"Not graded: {left[:500]}.")] if left else []
        for exercise in EXERCISES:
            when, work = student.work[exercise]
            judged = [
                (student.shown[each.file.path], verdict_of(each)) for each in work
            ]
            remarks = _remarks(exercise, judged, student) + notes
            if work and (attempts := len(student.attempts)) > 1:
                which = "" if when == student.newest_first[0] else " with this exercise"
                remarks.append(
                    note(f"of {attempts} attempts, the newest{which} counts: {when}.")
                )
            yield Row(
                student,
                exercise,
                " | ".join(file for file, _ in judged),
                Verdict(remarks),
                course,
            )
    for path in strays:
        text = "We cannot tell whose this is. Move it into a student's folder."
        yield Row(
            Student(""), "", path, Verdict([Remark("inconclusive", text)]), course
        )


def _remarks(
    exercise: Exercise, judged: Sequence[tuple[str, Verdict]], student: Student
) -> list[Remark]:
    refusals = " ".join(student.refusals[:3])
    if not judged and refusals:
        return [Remark("inconclusive", refusals, "zip refused")]
    if not judged:
        return [Remark("missing", f"There is no {exercise}.m or {exercise}.py.")]
    if len({(v.result, *v.parts.items()) for _, v in judged}) == 1:
        return judged[0][1].remarks + [note(refusals)] * bool(refusals)
    each = " ".join(f"[{file}: {v.result}. {' '.join(v.lines)}]" for file, v in judged)
    text = f"There are {len(judged)} candidates; keep one. {each}"
    return [Remark("inconclusive", text, "several candidates")]


def commonest_mistakes(table: Sequence[Row]) -> list[tuple[str, int]]:
    """How many students made each."""
    made = {
        (row.student.name, mistake) for row in table for mistake in row.verdict.mistakes
    }
    return Counter(sorted(mistake for _, mistake in made)).most_common()
