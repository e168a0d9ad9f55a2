"""Tell which files of a kit have been edited."""

import json
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from ..submissions.exercises import Course

RECORD = "staff/.written.json"  # a digest of each file as we wrote it


class Written:
    """The record of what `kit` wrote into a folder."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.digests = folder, dict[str, str]()
        with suppress(OSError, ValueError, TypeError):
            self.digests = dict(json.loads((folder / RECORD).read_bytes()))

    def is_edited(self, name: str) -> bool:
        """True if the file is there, and is not as we wrote it."""
        path = self.folder / name
        if not path.is_file():
            return path.exists() or path.is_symlink()
        return sha256(path.read_bytes()).hexdigest() != self.digests.get(name)

    def is_as_written(self, path: Path) -> bool:
        """True for a file in this folder that we wrote, and nobody has edited."""
        folder, path = self.folder.resolve(), path.resolve()
        return path.is_relative_to(folder) and not self.is_edited(
            path.relative_to(folder).as_posix()
        )


def following_edits(course: Course, path: Path) -> tuple[Course, list[str]]:
    """The course at a path, and the files in it that an edit has left behind.

    In a kit, a solution and its translation start out equal. If only one of them has
    been edited since, that one is the model solution.
    """
    kit, exercises, outdated = Written(path.resolve().parent.parent), [], []
    for exercise in course.exercises:
        both = [each for each in (exercise.solution, exercise.translation) if each]
        edited = [each for each in both if not kit.is_as_written(each.path)]
        if len(both) == 2 and len(edited) == 1:
            [old] = (each for each in both if each not in edited)
            starters = {
                k: v for k, v in exercise.starters.items() if k != old.content.language
            }
            exercise = replace(
                exercise, solution=edited[0], translation=None, starters=starters
            )
            outdated.append(str(old.path))
        exercises.append(exercise)
    return replace(course, exercises=exercises), outdated
