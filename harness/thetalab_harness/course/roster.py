"""Sort an export's files by student. Nobody is merged with another, or dropped."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from functools import lru_cache
from pathlib import Path

import yaml

from ..bridge.languages import read_source
from ..errors import CannotRun
from ..submissions.exercises import Course
from ..submissions.source_files import CODE, name_pattern
from .archives import (
    ARCHIVE,
    EXPORT,
    BadArchive,
    is_archive,
    names_in,
    readable,
    unpack,
)
from .identity import Identity
from .layouts import Entry, exported, plainly_named, with_ids
from .student import Student, below, entries, is_folder, is_work

METADATA = "submission_metadata.yml"  # Gradescope's
NOBODYS = ("index.html", METADATA)
# How one student names their own subfolders.
OWN_WORD = re.compile(
    r"octave|matlab|python|src|codes?|old|new|final|draft|backup|copy|version|attempt|work"
)
OWN_FOLDER = re.compile(
    r"(v|ex(ercis|ercic|o)?e?s?|part|try|lab|tp|q)[ _-]?\d*[a-c]?|m|py", re.I
)


def read_class(
    export: Path, scratch: Path, course: Course, skipped: Collection[Path] = ()
) -> tuple[list[Student], list[str]]:
    """The students, and the files that are nobody's. Zips are unpacked in `scratch`."""
    top = _opened(export, scratch)
    exercise = name_pattern(each.name for each in course.exercises)

    def shown(path: Path) -> str:
        return readable(path.relative_to(top).as_posix())

    paths, beside = _level_of_the_students(top, skipped, exercise)
    owned, strays = _owners(paths, exercise)
    plain = (
        e.student
        for _, e in owned
        if not e.system and ARCHIVE.sub("", e.file) in ("", e.student)
    )
    folders = Counter(unicodedata.normalize("NFC", name).casefold() for name in plain)
    students: dict[tuple[str, str, str], Student] = {}
    for path, entry in owned:
        for name, number in _submitters(path, entry):
            name = unicodedata.normalize("NFC", name) or number
            # Two plain folders are two students, even if they differ only in case.
            key = (name.casefold(), number, path.name * (folders[name.casefold()] > 1))
            student = students.setdefault(
                key, Student(name, course, number, entry.system)
            )
            student.late |= entry.late
            student.attempts.setdefault(entry.when, [])
            room = scratch / str(id(student))
            if is_folder(path):
                for each in below(path):
                    student.add(
                        each,
                        readable(each.relative_to(path).as_posix()),
                        shown(each),
                        entry.when,
                        room,
                    )
            elif entry.file or entry.system != "Blackboard":  # which adds a receipt
                student.add(
                    path, entry.file or _name(path), shown(path), entry.when, room
                )
            if not entry.system and _holds_others(student, room, exercise):
                raise _unclear(path)

    namesakes = Counter(key[:1] for key in students)
    for key, student in students.items():
        student.identity = Identity(student.id or student.name, student.name)
        if student.id and (namesakes[key[:1]] > 1 or student.name == "anon"):
            student.name = f"{student.name} ({student.id})"
        student.id = student.identity.id
    ordered = sorted(students.values(), key=lambda each: each.name.casefold())
    return ordered, [shown(p) for p in (*strays, *beside) if p.name not in NOBODYS]


def files_by_name(export: Path, scratch: Path) -> dict[str, Path]:
    found = below(_opened(export, scratch))
    return {_name(path): path for path in found if not path.is_symlink()}


def _opened(export: Path, scratch: Path) -> Path:
    if export.is_dir():
        return export
    try:
        unpack(export, scratch / "export", EXPORT)
    except BadArchive as refusal:
        raise CannotRun(f"{export} {refusal}.") from None
    return scratch / "export"


def _name(path: Path) -> str:
    return readable(path.name)


def _unclear(path: Path) -> CannotRun:
    return CannotRun(
        f"The layout is unclear: {_name(path)!r} seems to hold an export or several "
        "students, and not one student's work. Grade it alone, or move its students up."
    )


def _holds_others(student: Student, unpacked: Path, exercise: str) -> bool:
    """Whether a plain folder or zip is a class. Canvas's names can be by chance."""
    names = (file.name for files in student.attempts.values() for file in files)
    found = (exported(part, part != name.name) for name in names for part in name.parts)
    return any(entry and entry.system != "Canvas" for entry in found) or any(
        _students_in(folder, exercise) > 1 for folder in unpacked.glob("*")
    )


def _holds_code(path: Path) -> bool:
    files = below(path) if is_folder(path) else [path]
    return any(is_work(file.name) for file in files)


def _level_of_the_students(
    folder: Path, skipped: Collection[Path], exercise: str
) -> tuple[list[Path], list[Path]]:
    """Go into the folders that only wrap the class. Gives also the code beside them."""
    paths = [path for path in entries(folder) if path.resolve() not in skipped]
    plain = [p for p in paths if not exported(_name(p), is_folder(p))]
    others = [
        p
        for p in paths
        if _holds_code(p)
        if is_folder(p)
        or p not in plain
        or (plainly_named(_name(p), exercise) and not is_archive(p.name))
    ]
    for path in (p for p in plain if is_folder(p)):
        if _students_in(path, exercise) >= (1 if others == [path] else 2):
            if len(others) != 1:
                raise _unclear(path)
            inner, beside = _level_of_the_students(path, skipped, exercise)
            return inner, beside + [p for p in paths if p.suffix.lower() in CODE]
    return paths, []


def _students_in(folder: Path, exercise: str) -> int:
    """How many this folder seems to hold; 0 if it looks like one student's own."""
    paths = entries(folder)
    code = [path for path in paths if _holds_code(path)]
    named = [entry for p in paths if (entry := exported(_name(p), is_folder(p)))]
    if (
        any(re.fullmatch(rf"{exercise}\.\w+", p.name, re.I) for p in code)
        and len(named) < 2
    ):
        return 0
    if named and 2 * len(named) > len(code):
        return len(
            {
                (entry.student, entry.id)
                for entry in named
                if not re.fullmatch(exercise, entry.student, re.I)
            }
        )
    if len(code) == 1 and is_folder(code[0]):
        return _students_in(code[0], exercise)
    owners = {_name(p) for p in code if is_folder(p) or is_archive(p.name)}
    flat = {
        e.student.casefold()
        for p in code
        if not is_folder(p) and (e := plainly_named(_name(p), exercise))
    }
    loose = [
        p
        for p in code
        if _name(p) not in owners and not plainly_named(_name(p), exercise)
    ]
    count = sum(not _is_own_folder(name) for name in owners | flat)
    return count if count > max(len(loose), 1) else 0


def _is_own_folder(name: str) -> bool:
    """True for "old" and "myCode", but not for Arnold."""
    words = re.findall(r"[A-Z]+(?![^\W\dA-Z_])|[A-Z]?[^\W\dA-Z_]+", name)
    return bool(OWN_FOLDER.fullmatch(name)) or any(
        OWN_WORD.fullmatch(w.lower()) for w in words
    )


def _blackboard_users(known: Mapping[Path, Entry]) -> dict[str, str]:
    """A receipt starts with a line such as "Name: Ada Lovelace (ada)"."""
    users = {}
    for path, entry in known.items():
        if (
            entry.system == "Blackboard"
            and not entry.file
            and path.is_file()
            and not path.is_symlink()
        ):
            with path.open(errors="replace") as receipt:
                user = re.search(r"\((\S+)\)\s*$", receipt.readline(1000))
            if user and entry.student.endswith(f"_{user[1]}"):
                users[entry.student] = user[1]
    return users


def _owners(
    paths: list[Path], exercise: str
) -> tuple[list[tuple[Path, Entry]], list[Path]]:
    known = {p: entry for p in paths if (entry := exported(_name(p), is_folder(p)))}
    owned = dict(
        zip(known, with_ids(known.values(), _blackboard_users(known)), strict=True)
    )
    for path in (path for path in paths if path not in known):
        if is_folder(path):
            owned[path] = Entry("", _name(path))
        elif is_archive(path.name) and known:
            continue  # the download itself
        elif entry := plainly_named(_name(path), exercise):
            owned[path] = entry

    # A flat helper starts with its owner's name. Any other zip is a student's.
    names = sorted(
        {entry.student for entry in owned.values() if not entry.system}, key=len
    )
    strays = []
    for path in (path for path in paths if path not in owned):
        name = _name(path)
        if owners := [n for n in names if re.match(rf"{re.escape(n)}[ _-]+\w", name)]:
            owned[path] = Entry(
                "", owners[-1], file=name[len(owners[-1]) :].lstrip(" _-")
            )
        elif not is_archive(path.name):
            strays.append(path)
        elif not _is_the_download(path, paths):
            owned[path] = Entry("", ARCHIVE.sub("", name), file=name)
    return list(owned.items()), strays


def _is_the_download(archive: Path, paths: list[Path]) -> bool:
    """Whether the archive holds what lies beside it."""
    beside = {path.name for path in paths if path != archive and _holds_code(path)}
    return any(beside & set(name.split("/")[:2]) for name in names_in(archive))


def _submitters(path: Path, entry: Entry) -> list[tuple[str, str]]:
    """Names and ids. Gradescope keeps them in a file, and each of a team gets a row."""
    team = (
        _gradescope(path.with_name(METADATA)).get(path.name)
        if entry.system == "Gradescope"
        else None
    )
    return team or [(entry.student, entry.id)]


@lru_cache(1)
def _gradescope(path: Path) -> dict[str, list[tuple[str, str]]]:
    if not path.is_file():
        return {}
    try:
        loader = getattr(
            yaml, "CBaseLoader", yaml.BaseLoader
        )  # texts only, so an id keeps its zeros
        return {
            folder: [
                (each[":name"], each.get(":sid") or each.get(":email") or folder)
                for each in about[":submitters"]
            ]
            for folder, about in yaml.load(read_source(path), loader).items()
        }
    except (yaml.YAMLError, LookupError, TypeError, AttributeError) as error:
        raise CannotRun(
            f"{METADATA} does not say who submitted what: {error}"
        ) from None
