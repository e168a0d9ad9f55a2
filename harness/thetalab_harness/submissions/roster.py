"""Sort an exported folder's files by student."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from .files import NAMES, Exercise, File, Submission, find_work

MOODLE = r"(?P<student>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?"
CANVAS = r"(?P<student>.+?)_(?:late_)?(?P<id>\d+)_\d+_(?P<name>.+)"
EXERCISE = rf"(?:{'|'.join(NAMES.values())})"
CODE = r"\.(?:m|py|ipynb)"
FLAT = (
    rf"{MOODLE}(?P<name>.+)",
    CANVAS,
    rf"(?P<student>.+?)[ _.-]+(?P<name>((test|demo)[ _-])?{EXERCISE}([ _(-].*)?{CODE})",
    rf"(?P<name>{EXERCISE})[ _-]+(?P<student>[^\W\d].*|\d{{4,}})(?P<ending>{CODE})",
)
LITTER = re.compile(r"__MACOSX|__pycache__|\..*|Thumbs\.db|desktop\.ini")


@dataclass
class Student:
    name: str
    files: list[File] = field(default_factory=list)
    links: list[Path] = field(default_factory=list)  # never followed

    def candidates(self, exercise: Exercise) -> list[Submission]:
        return find_work(self.files, exercise)


def read_class(
    folder: Path, skipped: Collection[Path]
) -> tuple[list[Student], list[Path]]:
    """The students, and the files that are nobody's."""
    if inner := _wrapped_export(folder, skipped):
        return read_class(inner, skipped)
    students: dict[tuple[str, str], Student] = {}

    def student(name: str, number: str = "") -> Student:
        name = unicodedata.normalize("NFC", name)
        return students.setdefault((name.casefold(), number), Student(name))

    def add(owner: Student, path: Path, name: str) -> None:
        if path.is_symlink() or not path.is_file():
            owner.links.append(path)
        else:
            owner.files.append(File(path, PurePosixPath(name)))

    loose = []
    for entry in _entries(folder):
        if entry.is_dir() and not entry.is_symlink():
            moodle = re.fullmatch(MOODLE, entry.name)
            owner = (
                student(moodle["student"], moodle["id"])
                if moodle
                else student(entry.name)
            )
            for path in _below(entry):
                add(owner, path, path.relative_to(entry).as_posix())
        elif match := next(
            filter(None, (re.fullmatch(p, entry.name, re.I) for p in FLAT)), None
        ):
            parts = match.groupdict()
            name = parts["name"] + parts.get("ending", "")
            add(
                student(parts["student"], parts.get("id", "")),
                entry,
                name,
            )
        elif entry.resolve() not in skipped:
            loose.append(entry)

    # A helper in a flat folder starts with its owner's name.
    strays = []
    for path in loose:
        owners = [
            s
            for s in students.values()
            if re.match(rf"{re.escape(s.name)}[ _-]+\w", path.name)
        ]
        if owner_ := max(owners, key=lambda s: len(s.name), default=None):
            add(owner_, path, path.name[len(owner_.name) :].lstrip(" _-"))
        else:
            strays.append(path)

    namesakes = Counter(name for name, _ in students)
    for (name, number), each in students.items():
        each.name = (
            f"{each.name} ({number})" if namesakes[name] > 1 and number else each.name
        )
    return sorted(students.values(), key=lambda each: each.name.casefold()), strays


def _wrapped_export(folder: Path, skipped: Collection[Path]) -> Path | None:
    """The only entry, if it is a folder that holds an export of Moodle or Canvas."""
    inside = [path for path in _entries(folder) if path.resolve() not in skipped]
    if len(inside) != 1 or not inside[0].is_dir() or inside[0].is_symlink():
        return None
    names = [path.name for path in _entries(inside[0])]
    exported = all(
        re.match(MOODLE, name) or re.match(CANVAS, name, re.I) for name in names
    )
    return inside[0] if names and exported else None


def _entries(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not LITTER.fullmatch(path.name))


def _below(folder: Path) -> list[Path]:
    found = _entries(folder)
    for path in found:
        if path.is_dir() and not path.is_symlink():
            found += _entries(path)
    return [path for path in found if path.is_symlink() or not path.is_dir()]
