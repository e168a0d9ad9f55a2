"""One run of `grade`: judge each student, and save the verdicts as they come."""

import shutil
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from ..submissions.exercises import Course
from ..submissions.judge import judge, run_all
from ..submissions.models import Models
from .grades import Row, Rules, stray_row, student_rows
from .grades_file import GradesFile, Saved
from .identity import Identity
from .regrading import commonest_mistakes, course_change, follow_renames, merged
from .student import Student

SAVING_SECONDS = 5  # between two saves while it runs


class Grading:
    """The class, and the file that gets its rows."""

    def __init__(
        self,
        course: Course,
        rules: Rules,
        students: Sequence[Student],
        strays: Sequence[str],
        path: Path,
        write: Callable[[Path, bytes], None],
    ) -> None:
        """It is an error if the file is from a course that cannot be meant."""
        self.rules, self.students, self.path, self._write = rules, students, path, write
        old = self._read() or GradesFile()
        self.course_change = course_change(old, course, rules, path)
        self.copy: Path | None = None  # of the file as it was
        self.others: list[Saved] = []  # the rows of students who are not in this export
        self.outdated: list[str] = []  # the rows whose `final` is for earlier work
        self.superseded: list[str] = []  # those that are for later work than this
        self._strays, self._unplaced = strays, dict[Identity, list[str]]()
        self._earlier = old.rows_of([each.identity for each in students])
        self._rows: dict[Identity, list[Row]] = {}
        self._waiting: dict[Identity, list[Row]] = {}  # until a student is judged
        self._saved, self._saved_at = b"", time.monotonic()

    @property
    def rows(self) -> list[Row]:
        """All the rows of this export."""
        own = (row for each in self.students for row in self._rows[each.identity])
        return [*own, *map(stray_row, self._strays)]

    @property
    def has_passed(self) -> bool:
        """True if every row is a pass."""
        return all(row.cells["result"] == "pass" for row in self.rows)

    @property
    def unplaced(self) -> list[str]:
        """The files that were not graded."""
        own = (path for each in self.students for path in self._unplaced[each.identity])
        return [*self._strays, *own]

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        """How many students made each."""
        return commonest_mistakes([row.as_saved(str) for row in self.rows])

    def run(self, models: Models, progress: Callable[[str, float], None]) -> None:
        """Judge and save. If it is interrupted, the verdicts that it has are saved."""

        def tick(label: str, share: float) -> None:
            progress(label, share)
            if time.monotonic() - self._saved_at > SAVING_SECONDS:
                self._save_if_any_was_judged()

        tasks = [partial(self._judge, each, models) for each in self.students]
        try:
            run_all(tasks, models, tick, "student")
        except BaseException:
            self._save_if_any_was_judged()
            raise
        self._save()

    def _judge(self, student: Student, models: Models) -> None:
        student = (
            student.unread_copy()
        )  # so that a large class does not fill the memory
        earlier = self._earlier[student.identity]
        rows = list(
            student_rows(student, earlier, self.rules, partial(judge, models=models))
        )
        self._unplaced[student.identity] = [student.shown[p] for p in student.unplaced]
        self._rows[student.identity] = rows

    def _rows_so_far(self, student: Student) -> list[Row]:
        identity = student.identity
        if identity not in self._rows and identity not in self._waiting:
            self._waiting[identity] = list(
                student_rows(
                    student.unread_copy(), self._earlier[identity], self.rules, None
                )
            )
        return self._rows.get(identity) or self._waiting[identity]

    def _read(self) -> GradesFile | None:
        if old := GradesFile.read(self.path) if self.path.is_file() else None:
            follow_renames(old, self.students, self.path)
        return old

    def _save_if_any_was_judged(self) -> None:
        if any(row.was_run for rows in list(self._rows.values()) for row in rows):
            self._save()

    def _save(self) -> None:
        students = {each.identity: self._rows_so_far(each) for each in self.students}
        # It is read again each time, as the instructor may have saved it meanwhile.
        old, before = (
            self._read(),
            self.path.read_bytes() if self.path.is_file() else b"",
        )
        new = merged(old or GradesFile(), students, list(map(stray_row, self._strays)))
        is_ours = bool(self._saved) and (before == self._saved or bool(self.copy))
        if before and not is_ours and (new.is_changed or not old):
            stem = self.path.stem
            names = (self.path.with_stem(f"{stem}.before-{k}") for k in count(1))
            self.copy = shutil.copyfile(
                self.path, next(p for p in names if not p.exists())
            )
        self._saved = new.file.as_bytes()
        self._write(self.path, self._saved)
        self._saved_at, self.others = time.monotonic(), new.others
        self.superseded = [f"{r['student']}: {r['exercise']}" for r in new.superseded]
        self.outdated = [
            outdated_label(row) for row in new.file.rows if row.is_outdated
        ]


def outdated_label(row: Saved) -> str:
    """How a list names a row whose `final` is for earlier work."""
    return f"{row['student']}: {row['exercise']}, final {row['final']}"
