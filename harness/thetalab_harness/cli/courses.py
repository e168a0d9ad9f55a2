"""Open the course that a command is given. With none, that is the coin lab."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..bridge.languages import read_source
from ..bridge.system import scratch_folder
from ..coin import lab_course
from ..coin.folders import HARNESS, project_root
from ..coin.setting import Setting, lab_setting, setting_in
from ..course.course_file import FORMAT, read_course, read_table
from ..course.edits import RECORD, following_edits
from ..errors import CannotRun
from ..submissions.exercises import Course
from ..submissions.running.runner import Secrets


@dataclass(frozen=True)
class OpenCourse:
    """A course, with the file of format 2 that it was read from."""

    course: Course
    path: Path
    outdated: Sequence[str]  # translations that an edit has left behind

    # False for the coin lab and in a kit, where the solution may outgrow its mistakes.
    is_strict: bool = False

    @property
    def lab_solution(self) -> Path | None:
        """The model solution of the coin lab, if the course is that or came from it."""
        own = (
            e.solution for e in self.course.exercises if e.name == "lab" and e.is_script
        )
        return next((e.path for e in own if e and lab_course.is_the_lab(e.path)), None)

    def secrets(self, *folders: Path) -> Secrets:
        """What students' code must not reach, with these folders too."""
        own = [HARNESS, project_root(), self.path.parent]
        return Secrets([*own, *folders], ["thetalab", "thetalab_harness"])


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder that is removed afterwards."""
    try:
        yield (folder := scratch_folder())
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def open_course(path: Path | None) -> Iterator[OpenCourse]:
    """A file of format 1 means the coin lab, with its own numbers and points."""
    table = read_table(path) if path else {}
    if path and table["format"] == FORMAT:
        course, outdated = following_edits(read_course(path), path)
        is_in_a_kit = path.with_name(Path(RECORD).name).exists()
        yield OpenCourse(course, path, outdated, is_strict=not is_in_a_kit)
        return
    own = (
        lab_course.from_format_1(table, path)
        if path
        else (lab_setting(), lab_course.POINTS)
    )
    with scratch() as folder:
        (folder / "solution").mkdir()
        for name, text in lab_course.course_files(*own).items():
            (folder / name).write_text(text, encoding="utf-8")
        yield OpenCourse(
            read_course(folder / "course.toml"), folder / "course.toml", []
        )


def setting_of(path: Path | None) -> Setting:
    """The numbers of the coin lab in a course."""
    with open_course(path) as opened:
        if not opened.lab_solution:
            raise CannotRun(
                f"{path} is not a course of the coin lab, which the page is about."
            )
        return setting_in(opened.lab_solution)


def documents(opened: OpenCourse) -> tuple[dict[str, str], list[str]]:
    """A kit's handout and answer sheet, and the names of those that are out of date."""
    from ..book.answers import answer_sheet

    own, texts = opened.path.with_name("handout.md"), {}
    if solution := opened.lab_solution:
        unchanged = lab_course.unchanged_setting(solution)
        setting = unchanged or Setting()
        parts = (part for each in opened.course.exercises for part in each.parts)
        points = {part.title: f"{part.points:g}" for part in parts}
        texts["students/handout.md"] = lab_course.filled(
            "handout.md", setting, points=points
        )
        texts["staff/answers.html"] = answer_sheet(setting)
    outdated = list(texts) if solution and not unchanged else []
    if own.is_file():
        texts["students/handout.md"] = read_source(own)
        outdated = outdated[1:]
    return texts, outdated
