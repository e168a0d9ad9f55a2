"""Find the files behind a student's rows, in the exports that were graded."""

import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..course.digests import of_work
from ..course.grades_file import GradesFile, Saved
from ..course.student import Student
from ..course.totals import Total
from ..submissions.exercises import Exercise
from ..submissions.files import SELFCHECK, Submission, model_of
from ..submissions.source_files import File
from .listings import Listing, listing_of

# What a browser may show, by its first bytes. None of these can hold a page's script.
SHOWN = {
    b"%PDF-": "application/pdf",
    b"\x89PNG\r\n": "image/png",
    b"\xff\xd8\xff": "image/jpeg",
    b"GIF8": "image/gif",
}
MOST_TEXT_BYTES, MOST_PREVIEWS = 50_000, 20


class Attachment(NamedTuple):
    """A file that was handed in."""

    number: int  # among all the files of the student
    name: str  # as in the export
    path: Path

    def first_bytes(self) -> bytes:
        """A link is never followed, so it has none."""
        if self.path.is_symlink() or not self.path.is_file():
            return b""
        with self.path.open("rb") as file:
            return file.read(MOST_TEXT_BYTES + 1)

    @property
    def media_type(self) -> str:
        """Nothing, unless a browser may show it."""
        start = self.first_bytes()
        return next((kind for key, kind in SHOWN.items() if start.startswith(key)), "")

    @property
    def listing(self) -> Listing | None:
        """Its code, if it is code."""
        file = File(self.path, PurePosixPath(self.name))
        return listing_of(file) if file.is_code and self.first_bytes() else None

    @property
    def text(self) -> str:
        """Its beginning, if it is text."""
        if re.search(rb"[\x00-\x08]", start := self.first_bytes()):
            return ""
        rest = "\n[The rest is left out.]" if len(start) > MOST_TEXT_BYTES else ""
        return start[:MOST_TEXT_BYTES].decode("utf-8-sig", "replace") + rest


class Answer(NamedTuple):
    """One row, with the work that it is about."""

    row: Saved
    exercise: Exercise | None  # None if the course lacks it
    work: list[Submission]
    is_as_graded: bool  # false if the exports hold other files than were graded

    @property
    def listings(self) -> list[Listing]:
        """The files that hold the exercise, and their helpers."""
        # Lines are marked only where it is certain that the message is about them.
        message = (
            self.row["message"] if self.is_as_graded and len(self.work) == 1 else ""
        )
        return [found for each in self.work for found in _listings(each, message)]

    @property
    def solution(self) -> list[Listing]:
        """The model solution, in the student's language if the course has that."""
        if not (self.exercise and (file := self.exercise.solution)):
            return []
        theirs = [each.file.content.language for each in self.work]
        other = self.exercise.translation
        return _listings(
            model_of(
                self.exercise,
                other if other and other.content.language in theirs else file,
            )
        )

    @property
    def script(self) -> Submission | None:
        """The script that can be run to see its output."""
        can_run = len(self.work) == 1 and not self.work[0].file.content.flaw
        return self.work[0] if can_run and self.work[0].exercise.is_script else None


def _listings(submission: Submission, message: str = "") -> list[Listing]:
    files = (submission.file, *(each for each in submission.used if each.is_code))
    return [listing_of(each, message, each == submission.file) for each in files]


class Work:
    """All that one student handed in. A late export may add to an earlier one."""

    def __init__(
        self,
        total: Total,
        grades: GradesFile,
        students: Sequence[Student],
        exercises: Sequence[Exercise],
    ) -> None:
        rows = grades.rows_of({each.identity for each in students})
        self._own = [
            each.unread_copy()
            for each in students
            if any(row in total.rows for row in rows[each.identity])
        ]
        by_name = {each.name: each for each in exercises}
        self.answers = [
            self._answer(row, by_name.get(row["exercise"])) for row in total.rows
        ]

    def _answer(self, row: Saved, exercise: Exercise | None) -> Answer:
        if not (exercise and self._own):
            return Answer(row, exercise, [], False)
        for student in reversed(self._own):
            if of_work(student, exercise) == row.record.get("work", ""):
                return Answer(row, exercise, student.work[exercise][1], True)
        work = next(
            filter(None, (s.work[exercise][1] for s in reversed(self._own))), []
        )
        return Answer(row, exercise, work, not row.record)  # format 1 cannot tell

    @property
    def files(self) -> list[Attachment]:
        """All their files, with those of earlier attempts."""
        shown = (item for each in self._own for item in each.shown.items())
        return [Attachment(k, name, path) for k, (path, name) in enumerate(shown)]

    @property
    def other_files(self) -> list[Attachment]:
        """Those that are not listed with an exercise, less the kit's self-check."""
        work = (each for answer in self.answers for each in answer.work)
        listed = {f.path for each in work for f in (each.file, *each.used) if f.is_code}
        return [
            e for e in self.files if e.path not in listed and e.path.stem != SELFCHECK
        ]
