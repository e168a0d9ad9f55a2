"""A class's results: a row for each student and exercise, with its marks."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from ..submissions.exercises import Course, Exercise
from ..submissions.files import Submission
from ..submissions.verdict import Remark, Verdict, note, printable
from .student import Student

BY_HAND = "This exercise is marked by hand."


class Row(NamedTuple):
    """One student's result in one exercise, or a file with no known owner."""

    student: Student
    exercise: Exercise | None
    file: str
    verdict: Verdict

    @property
    def points(self) -> float | None:
        """None if anything is left for the instructor to judge."""
        parts = self.verdict.parts
        if "inconclusive" in (self.verdict.result, *parts.values()):
            return None
        own = self.exercise.parts if self.exercise else ()
        return sum(part.points for part in own if parts.get(part.name) == "pass")

    @property
    def parts(self) -> str:
        """Such as "draw 2/2; map 0/3". A part that is undecided has a question mark."""
        results, words = self.verdict.parts, []
        is_undecided = not results and self.verdict.result == "inconclusive"
        for part in self.exercise.parts if self.exercise else ():
            earned = f"{part.points:g}" if results.get(part.name) == "pass" else "0"
            if is_undecided or results.get(part.name) == "inconclusive":
                earned = "?"
            if part.points or part.name in results:
                words.append(f"{part.name} {earned}/{part.points:g}")
        return "; ".join(words)

    def cells(self) -> dict[str, str | float | None]:
        texts = {
            "student": self.student.name,
            "exercise": self.exercise.name if self.exercise else "",
            "file": self.file,
            "result": self.verdict.result,
            "message": " ".join(self.verdict.lines),
            "mistakes": ", ".join(sorted(self.verdict.mistakes)),
            "id": self.student.id,
            "late": "yes" * self.student.late,
        }
        return {
            **{name: printable(text) for name, text in texts.items()},
            "points": self.points,
            "out_of": self.exercise.points if self.exercise else None,
            "parts": printable(self.parts),
        }


def rows(
    students: Sequence[Student],
    strays: Sequence[str],
    verdict_of: Callable[[Submission], Verdict],
) -> Iterator[Row]:
    for student in students:
        left = ", ".join(PurePosixPath(path).name for path in student.unplaced)
        notes = [Remark("pass", f"Not graded: {left[:500]}.")] if left else []
        for exercise, (when, work) in student.work.items():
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
            )
    for path in strays:
        text = "We cannot tell whose this is. Move it into a student's folder."
        yield Row(
            Student("", Course("", [])),
            None,
            path,
            Verdict([Remark("inconclusive", text)]),
        )


def _remarks(
    exercise: Exercise, judged: Sequence[tuple[str, Verdict]], student: Student
) -> list[Remark]:
    if not exercise.solution:
        return [Remark("inconclusive", BY_HAND)]
    refusals = " ".join(student.refusals[:3])
    if not judged and refusals:
        return [Remark("inconclusive", refusals, "zip refused")]
    if not judged:
        return [
            Remark("missing", f"There is no {exercise.name}.m or {exercise.name}.py.")
        ]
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
