"""One student's files, attempt by attempt."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from ..submissions.exercises import Course, Exercise
from ..submissions.files import SELFCHECK, Submission, find_work
from ..submissions.source_files import CODE, File, name_pattern
from .archives import STUDENT, BadArchive, is_archive, readable, unpack
from .identity import Identity
from .layouts import moment

LITTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
NO_CODE = (
    ".pdf",
    ".png",
    ".jpg",
    ".jpeg",
    ".gif",
    ".svg",
    ".eps",
    ".fig",
    ".csv",
    ".mat",
)
MOST_ZIPS, DEEPEST_ZIP = 10, 2
AS_TEXT = re.compile(r"(?i)(?:(?<=\.m)|(?<=\.py)|(?<=\.ipynb))\.txt$")  # as editors add


def is_work(name: str) -> bool:
    """True for the name of code, or of an archive."""
    return is_archive(name) or AS_TEXT.sub("", name).lower().endswith(CODE)


def entries(folder: Path) -> list[Path]:
    return sorted(
        p for p in folder.iterdir() if p.name not in LITTER and p.name[0] != "."
    )


def is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def below(folder: Path) -> list[Path]:
    found = entries(folder)
    for path in found:
        found += entries(path) if is_folder(path) else []
    return [path for path in found if not is_folder(path)]


@dataclass
class Student:
    name: str
    course: Course
    id: str = ""
    system: str = ""  # of the export
    identity: Identity = Identity("", "")  # noqa: RUF009
    late: bool = False
    attempts: dict[str, list[File]] = field(default_factory=dict)
    shown: dict[Path, str] = field(default_factory=dict)  # each path, as in the export
    refusals: list[str] = field(default_factory=list)  # of their archives
    refused: list[Path] = field(default_factory=list)  # those archives
    zips: int = 0

    def add(
        self,
        path: Path,
        name: str,
        shown: str,
        when: str,
        scratch: Path,
        depth: int = 0,
    ) -> None:
        """A link is never followed. An archive is unpacked where it lies."""
        files = self.attempts.setdefault(when, [])
        if path.is_symlink() or not path.is_file():
            self.shown[path] = shown
        elif not is_archive(path.name):
            self.shown[path] = shown
            files.append(File(path, PurePosixPath(AS_TEXT.sub("", name))))
        else:
            self.zips += 1
            folder = scratch / str(self.zips)
            try:
                if depth == DEEPEST_ZIP or self.zips > MOST_ZIPS:
                    raise BadArchive(
                        f"is past the limit of {MOST_ZIPS} archives, {DEEPEST_ZIP} deep"
                    )
                if not path.stat().st_size:
                    raise BadArchive(f"is empty, or larger than {STUDENT.megabytes} MB")
                unpack(path, folder, STUDENT)
            except BadArchive as refusal:
                self.refusals.append(f"{PurePosixPath(name).name} {refusal}.")
                self.refused.append(path)
                self.shown[path] = shown
                return
            for each in below(folder):
                inner = readable(each.relative_to(folder).as_posix())
                place = str(PurePosixPath(name).parent / inner)
                self.add(each, place, f"{shown}/{inner}", when, scratch, depth + 1)

    @property
    def has_known_order(self) -> bool:
        """False if there are several attempts, and the date of one cannot be read."""
        return len(self.attempts) < 2 or None not in map(moment, self.attempts)

    @cached_property
    def newest_first(self) -> list[str]:
        """The dates of the attempts."""
        return sorted(self.attempts, key=lambda when: moment(when) or "", reverse=True)

    @cached_property
    def work(self) -> dict[Exercise, tuple[str, list[Submission]]]:
        """Each exercise from the newest attempt that holds it, with that attempt."""
        newest: dict[PurePosixPath, File] = {}
        for file in (f for when in self.newest_first for f in self.attempts[when]):
            newest.setdefault(file.name, file)
        found: dict[Exercise, tuple[str, list[Submission]]] = dict.fromkeys(
            self.course.exercises, ("", [])
        )
        for when in reversed(self.newest_first):
            files = self.attempts[when]
            names = {file.name for file in files}
            others = [file for name, file in newest.items() if name not in names]
            for exercise in self.course.exercises:
                work = find_work(files, exercise, self.course)
                # A starter that came along with a later attempt replaces nothing.
                is_starter = all(each.is_untouched for each in work)
                if work and not (is_starter and found[exercise][1]):
                    found[exercise] = (
                        when,
                        [replace(s, helpers=[*s.helpers, *others]) for s in work],
                    )
        return found

    @property
    def submissions(self) -> list[Submission]:
        return [each for _, work in self.work.values() for each in work]

    @property
    def unplaced(self) -> list[Path]:
        """The newest attempt's files that are no exercise, and not used by one."""
        placed = {f.path for each in self.submissions for f in (each.file, *each.used)}
        placed |= {
            f.path for when in self.newest_first[1:] for f in self.attempts[when]
        }
        placed |= {path for path in self.shown if path.stem == SELFCHECK}
        return [path for path in self.shown if path not in placed]

    def unread(self, exercise: Exercise) -> list[Path]:
        """The files that may hold an exercise, and that were not read as any.

        Beside an answer, those are archives, and the files of later attempts.
        """
        when, work = self.work[exercise]
        attempts = self.newest_first
        if not all(each.is_untouched for each in work):
            attempts = attempts[: attempts.index(when)]
        read = {
            f.path for s in self.submissions for f in (s.file, *s.used) if f.is_code
        }
        files = (file for each in attempts for file in self.attempts[each])
        return self.refused + [
            file.path
            for file in files
            if file.path not in read and self._may_hold(file, exercise)
        ]

    def _may_hold(self, file: File, exercise: Exercise) -> bool:
        given = {each.name.name for e in self.course.exercises for each in e.files}
        if (
            not file.path.stat().st_size
            or file.name.name in given
            or file.stem.lower() in ("handout", SELFCHECK)
        ):
            return False
        if file.is_code:
            own = (
                Submission(each, file, ())
                for each in self.course.exercises
                if each.solution
            )
            return not any(
                file.has_in_its_name(s.exercise.name)
                and (s.is_untouched or s.exercise is not exercise)
                for s in own
            )
        if re.search(name_pattern([exercise.name]), file.name.name, re.I):
            return True
        # Beside code that was read, a PDF or a picture is a written answer or a plot.
        is_data = any(file in each.used for each in self.submissions)
        has_answers = any(not each.is_untouched for each in self.submissions)
        return not (has_answers and (is_data or file.name.suffix.lower() in NO_CODE))

    def unread_copy(self) -> Student:
        """The same student, with nothing in memory that reading the files took."""
        attempts = {
            when: [File(each.path, each.name) for each in files]
            for when, files in self.attempts.items()
        }
        return replace(self, attempts=attempts)
