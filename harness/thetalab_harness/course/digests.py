"""Short digests, by which a later run sees what has changed."""

from collections.abc import Iterable
from hashlib import file_digest, sha256
from pathlib import Path

from ..submissions.exercises import Course, Exercise
from ..submissions.files import model_of
from .course_file import read_table
from .student import Student


def digest(*values: object) -> str:
    """Of values that print in the same way in every run."""
    return sha256(ascii(values).encode()).hexdigest()[:10]


def of_files(paths: Iterable[Path]) -> str:
    """Of their contents, in any order."""
    found = []
    for path in paths:
        with path.open("rb") as file:
            found.append(file_digest(file, "sha256").hexdigest())
    return digest(*sorted(found))


def course_files(course: Course) -> list[Path]:
    """The solutions of a course, with its mistakes, helpers and data."""
    paths = []
    for exercise in (each for each in course.exercises if each.solution):
        variants = (each.solution for each in (*exercise.mistakes, *exercise.accepted))
        for file in filter(None, [exercise.solution, exercise.translation, *variants]):
            paths += [each.path for each in (file, *model_of(exercise, file).used)]
        paths += [each.path for each in exercise.files]
    return paths


def of_course(course: Course, path: Path) -> str:
    """Of all that its marks depend on."""
    return digest(read_table(path), of_files(set(course_files(course))))


def of_work(student: Student, exercise: Exercise) -> str:
    """Of what a student handed in for an exercise, or nothing if that is no file."""
    work = student.work[exercise][1]
    paths = {file.path for each in work for file in (each.file, *each.used)}
    paths -= {each.file.path for each in student.submissions if each not in work}
    others = student.unread(exercise) if exercise.solution else student.unplaced
    paths |= {path for path in others if not path.is_symlink() and path.is_file()}
    return of_files(paths) if paths else ""
