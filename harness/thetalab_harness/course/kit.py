"""The files to hand out, and those for the staff."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..book.document import sheet
from ..bridge.languages import LANGUAGES, SUFFIX, read_source
from ..coin.folders import Folders
from ..coin.setting import NAMES, assignment
from ..submissions.files import EXERCISES
from ..submissions.verdict import PARTS
from .answers import answers
from .course_file import Course, read_course
from .tables import tables

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
COURSE, HANDOUT = "staff/course.toml", "students/handout.md"
RECORD = "staff/.written.json"  # a digest of each file as we wrote it


class Kit:
    def __init__(self, folder: Path) -> None:
        self.folder, self.kept, self._written = folder, list[str](), dict[str, str]()
        with suppress(FileNotFoundError, ValueError, TypeError):
            self._written = dict(json.loads((folder / RECORD).read_bytes()))

    def changes(self, course_file: Path | None) -> Iterator[tuple[Path, bytes]]:
        """An edited course.toml or handout.md is the source of the rest."""
        own = self.folder / COURSE if self._is_edited(COURSE) else None
        course = read_course(course_file or own)
        points = ", ".join(f"{part} {n:g}" for part, n in course.points.items())
        for name, text in list(self._files(course)):
            numbers = f"{course.setting}" + f", with points {points}" * (
                name == HANDOUT
            )
            if not self._is_edited(name):
                self._written[name] = sha256(text.encode()).hexdigest()
                self._written[f"numbers in {name}"] = numbers
                yield self.folder / name, text.encode()
                continue
            then = self._written.get(f"numbers in {name}", numbers)
            stale = (
                then != numbers
                and "ascent" not in name
                and self.folder / name != (course_file or own)
            )
            self.kept.append(
                name + f": made for {then}. Change that to {numbers}." * stale
            )
        yield self.folder / RECORD, json.dumps(self._written, indent=1).encode()

    def _is_edited(self, name: str) -> bool:
        path = self.folder / name
        if not path.is_file():
            return path.exists() or path.is_symlink()
        return sha256(path.read_bytes()).hexdigest() != self._written.get(name)

    def _files(self, course: Course) -> Iterator[tuple[str, str]]:
        numbers = {
            key: f"{value:.15g}" for key, value in course.setting._asdict().items()
        }
        points = {PARTS[part]: f"{course.points[part]:g}" for part in PARTS}

        def filled(template: str, **more: object) -> str:
            return TEMPLATES.get_template(template).render(numbers | more)

        yield COURSE, course.as_toml()
        yield HANDOUT, (handout := filled("handout.md", points=points))
        edited = self._is_edited(HANDOUT)
        yield (
            "students/handout.html",
            sheet(read_source(self.folder / HANDOUT) if edited else handout),
        )
        folders = Folders.find()
        for language in LANGUAGES:
            exercises = [exercise + SUFFIX[language] for exercise in EXERCISES]
            for name in (*exercises, f"selfcheck{SUFFIX[language]}"):
                text = filled(f"{name}.txt", tables=partial(tables, course.setting))
                yield f"students/{name}", text
            for name in exercises:
                text = read_source(folders[language] / name)
                for key, variable in NAMES.items():
                    text = assignment(variable).sub(rf"\g<1>{numbers[key]}", text, 1)
                yield f"staff/solution/{name}", text
        seed = assignment("seed").search(read_source(folders.octave / "lab.m"))
        known = answers(
            course.setting, int(seed[2]) if seed and seed[2].isdecimal() else 42
        )
        yield "staff/answers.html", sheet(filled("answers.md", **known))
