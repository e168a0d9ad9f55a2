"""What one run of `review` knows, and the questions that its pages ask."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ..course.grades_file import GradesFile
from ..course.student import Student
from ..course.totals import Total, totals_in
from ..errors import CannotRun
from ..submissions.exercises import Course
from ..submissions.models import Models
from ..submissions.output import Output, output_of
from .marks import Marks, key_of, needs_a_mark
from .overview import Overview
from .work import Work


class Session:
    """The grades, the exports and the course."""

    def __init__(
        self,
        marks: Marks,
        students: Sequence[Student],
        course: Course,
        digest: str,
        models: Models,
    ) -> None:
        """`digest` is the course's. It is an error if the three do not go together."""
        self.marks, self.students, self.course, self.digest = (
            marks,
            students,
            course,
            digest,
        )
        self._models = models
        self.output = lru_cache(32)(self._output)
        grades = marks.read()
        names = {row["exercise"] for row in grades.rows if row["result"]}
        if unknown := names - {"", *(each.name for each in course.exercises)}:
            raise CannotRun(
                f"{marks.path} has rows for {min(unknown)}, which this course lacks. "
                "Give the --course that it was graded with."
            )
        if not any(grades.rows_of({each.identity for each in students}).values()):
            raise CannotRun(
                f"No student of the export has a row in {marks.path}. Give the export "
                "that was graded."
            )

    def _output(self, student: str, number: int, work: str) -> Output | None:
        """`work` is its digest, so that the cache tells new work from old."""
        view = View(self)
        script = view.work_of(view.totals[student]).answers[number].script
        return output_of(script, self._models) if script else None


class View:
    """The class as the file has it at one moment."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.grades: GradesFile = session.marks.read()
        self.totals = {key_of(each): each for each in totals_in(self.grades)}
        self.overview = Overview(list(self.totals.values()))

    @property
    def is_of_another_course(self) -> bool:
        """True if the grades were made with another course than the one shown."""
        own = self._session.digest
        return any(row.record.get("course", own) != own for row in self.grades.rows)

    @property
    def strays(self) -> list[str]:
        """The files with no known owner."""
        return [r["file"] for r in self.grades.rows if r["file"] and not r["student"]]

    def work_of(self, total: Total) -> Work:
        """A student's files."""
        session = self._session
        return Work(total, self.grades, session.students, session.course.exercises)

    def comments(self, exercise: str) -> list[str]:
        """Those that were written on an exercise, the commonest first."""
        rows = (row for row in self.grades.rows if row["exercise"] == exercise)
        counts = Counter(row["comment"] for row in rows if row["comment"])
        return [text for text, _ in counts.most_common()]

    def neighbour(self, total: Total, group: str, step: int) -> Total | None:
        """The next or the previous student of a group, which `total` may have left."""
        everyone = list(self.totals.values())[::step]
        members = self.overview.group(group).students
        later = everyone[everyone.index(total) + 1 :]
        return next((each for each in later if each in members), None)

    def next_undecided(
        self, total: Total | None, after: int
    ) -> tuple[Total, int] | None:
        """The first row that needs a mark, past a student's row with this number.

        At the end of the class, the search goes on from its start.
        """
        places = [
            (each, k) for each in self.totals.values() for k in range(len(each.rows))
        ]
        start = 0
        if total:
            start = places.index((total, 0)) + min(max(after + 1, 0), len(total.rows))
        turned = places[start:] + places[:start]
        return next(
            ((each, k) for each, k in turned if needs_a_mark(each.rows[k])), None
        )
