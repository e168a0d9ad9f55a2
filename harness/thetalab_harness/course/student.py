"""One student's files, attempt by attempt."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from ..errors import CannotRun
from ..submissions.exercises import Course, Exercise
from ..submissions.files import SELFCHECK, Submission, find_work
from ..submissions.source_files import File
from .archives import STUDENT, BadArchive, readable, unpack
from .layouts import moment

LITTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
MOST_ZIPS, DEEPEST_ZIP = 10, 2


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
    late: bool = False
    attempts: dict[str, list[File]] = field(default_factory=dict)
    shown: dict[Path, str] = field(default_factory=dict)  # each path, as in the export
    refusals: list[str] = field(default_factory=list)  # of their zips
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
        """A link is never followed. A zip is unpacked where it lies."""
        files = self.attempts.setdefault(when, [])
        if path.is_symlink() or not path.is_file():
            self.shown[path] = shown
        elif path.suffix.lower() != ".zip":
            self.shown[path] = shown
            files.append(File(path, PurePosixPath(name)))
        else:
            self.zips += 1
            folder = scratch / str(self.zips)
            try:
                if depth == DEEPEST_ZIP or self.zips > MOST_ZIPS:
                    raise BadArchive(
                        f"is past the limit of {MOST_ZIPS} zips, {DEEPEST_ZIP} deep"
                    )
                if not path.stat().st_size:
                    raise BadArchive(f"is empty, or larger than {STUDENT.megabytes} MB")
                unpack(path, folder, STUDENT)
            except BadArchive as refusal:
                self.refusals.append(f"{PurePosixPath(name).name} {refusal}.")
                return
            for each in below(folder):
                inner = readable(each.relative_to(folder).as_posix())
                place = str(PurePosixPath(name).parent / inner)
                self.add(each, place, f"{shown}/{inner}", when, scratch, depth + 1)

    @cached_property
    def newest_first(self) -> list[str]:
        if len(self.attempts) > 1 and None in map(moment, self.attempts):
            dates = "; ".join(self.attempts)
            raise CannotRun(
                f"We cannot tell which attempt of {self.name} is the newest: "
                f"{dates}. Keep one."
            )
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
    def unplaced(self) -> list[str]:
        """The newest attempt's files that are no exercise, and not used by one."""
        placed = {f.path for each in self.submissions for f in (each.file, *each.used)}
        placed |= {
            f.path for when in self.newest_first[1:] for f in self.attempts[when]
        }
        placed |= {path for path in self.shown if path.stem == SELFCHECK}
        return [shown for path, shown in self.shown.items() if path not in placed]
