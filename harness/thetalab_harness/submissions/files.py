"""Which exercise a file is for, whatever it was called on the way here."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal

from ..bridge.languages import Language
from ..errors import CannotRun

Exercise = Literal["mygradientascent", "lab"]
EXERCISES: tuple[Exercise, ...] = ("lab", "mygradientascent")
LANGUAGE: dict[str, Language] = {".m": "octave", ".py": "python"}
DATA = (".txt", ".csv", ".dat", ".mat", ".npy", ".json")

MOST_BYTES = 1_000_000  # in one file
MOST_FILES = 200  # beside it

NAMES: dict[Exercise, str] = {
    "mygradientascent": r"my[ _-]?gradient[ _-]?ascent",
    "lab": r"lab\d*",
}
# What browsers, file managers and Canvas add to a second copy.
COPY_MARK = re.compile(r"(\s*\(\d+\)|-\d+|[ _-]+copy( \d+)?)+$", re.IGNORECASE)


@dataclass(frozen=True)
class File:
    path: Path
    name: PurePosixPath  # as the student had it, from the top of their folder

    @property
    def language(self) -> Language | None:
        return LANGUAGE.get(self.name.suffix.lower())

    @property
    def stem(self) -> str:
        return COPY_MARK.sub("", self.name.stem).strip()

    def is_named(self, exercise: Exercise) -> bool:
        return bool(self.language and re.fullmatch(NAMES[exercise], self.stem, re.I))

    def mentions(self, exercise: Exercise) -> bool:
        word = rf"(?<![^\W\d_]){NAMES[exercise]}(?![^\W\d_])"
        return bool(self.language and re.search(word, self.stem, re.IGNORECASE))

    @property
    def exercise(self) -> Exercise | None:
        return next((e for e in reversed(EXERCISES) if self.mentions(e)), None)


@dataclass(frozen=True)
class Submission:
    exercise: Exercise
    file: File
    helpers: list[File]  # the student's other files


def own_submission(path: Path) -> Submission:
    """A file on the student's own machine, with what it may call or load."""
    file = File(path, PurePosixPath(path.name))
    if not file.exercise:
        raise CannotRun(
            f"We cannot tell which exercise {path} is. Call it lab or "
            "mygradientascent, ending in .m or .py."
        )
    folder = path.parent
    nearby = (
        p
        for pattern in ("*", f"*/*{path.suffix}")
        for p in sorted(folder.glob(pattern))
    )
    helpers = [
        File(p, PurePosixPath(p.relative_to(folder))) for p in nearby if p != path
    ]
    return Submission(file.exercise, file, helpers)
