"""The files to hand out, and those for the staff."""

import json
from collections.abc import Iterator, Mapping
from hashlib import md5, sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..book.document import sheet
from ..bridge.languages import LANGUAGES, SUFFIX, Language, read_source
from ..bridge.values import literal
from ..errors import CannotRun
from ..submissions.exercises import Course, Exercise
from ..submissions.files import SELFCHECK
from ..submissions.functions import arguments_of, cases_of, count_outputs
from ..submissions.models import Models
from .digests import course_files
from .edits import RECORD, Written
from .selfcheck import recorded, starter_values
from .starters import function_starter, script_starter

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    undefined=StrictUndefined,
    keep_trailing_newline=True,
)
COURSE, HANDOUT = "staff/course.toml", "students/handout.md"

type Files = dict[str, bytes]


class Kit(Written):
    """A folder that `kit` writes, in which edited files are never replaced."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.kept: list[str] = []

    def changes(self, files: Files) -> Iterator[tuple[Path, bytes]]:
        """The files to write. An edited handout.md is the source of its page."""
        if self.is_edited(HANDOUT) or HANDOUT in files:
            is_theirs = self.is_edited(HANDOUT)
            text = (
                read_source(self.folder / HANDOUT)
                if is_theirs
                else files[HANDOUT].decode()
            )
            files = files | {"students/handout.html": sheet(text).encode()}
        for name, content in files.items():
            digest, path = sha256(content).hexdigest(), self.folder / name
            if not self.is_edited(name) or (
                path.is_file() and path.read_bytes() == content
            ):
                self.digests[name] = digest
                yield path, content
            elif self.digests.get(name, digest) == digest:
                self.kept.append(name)
            else:
                self.kept.append(
                    f"{name}: the course has changed since, so look it over."
                )
        yield self.folder / RECORD, json.dumps(self.digests, indent=1).encode()


def students_files(course: Course, models: Models) -> Files:
    """The starters, the data and the self-checks."""
    files: Files = {}
    for language in LANGUAGES:
        suffix, digests = SUFFIX[language], []
        for exercise in (each for each in course.exercises if each.solution):
            text = exercise.starters.get(language) or _starter(
                exercise, models, language
            )
            files[f"students/{exercise.name}{suffix}"] = text.encode()
            files |= {f"students/{f.name}": f.path.read_bytes() for f in exercise.files}
            digests.append(
                md5(" ".join(text.split()).encode(), usedforsecurity=False).hexdigest()
            )
        text = TEMPLATES.get_template(f"{SELFCHECK}{suffix}.txt").render(
            recorded=literal(recorded(course, models, language), language),
            starters=digests,
        )
        files[f"students/{SELFCHECK}{suffix}"] = text.encode()
    return files


def _starter(exercise: Exercise, models: Models, language: Language) -> str:
    if exercise.is_script:
        script = models.script(exercise)
        assert script
        return script_starter(exercise, language, starter_values(exercise, script))
    model, (inputs, cases) = models.function(exercise), next(cases_of(exercise, models))
    assert model
    count = count_outputs(
        model, model.call([arguments_of(c, inputs, model.language) for c in cases])
    )
    names = ["result"] if count == 1 else [f"result{k + 1}" for k in range(count)]
    return function_starter(exercise, language, model.outputs or names)


def staff_files(course: Course, path: Path) -> Files:
    """A copy of the course: its file, and all the files that it needs."""
    folder, needed = path.parent, [path.with_name("handout.md"), *course_files(course)]
    files = {COURSE: path.read_bytes()}
    for each in (each for each in needed if each.is_file()):
        if not each.is_relative_to(folder) or ".." in each.relative_to(folder).parts:
            raise CannotRun(
                f"{each} is outside the folder of {path}, so it cannot go into a kit. "
                "Move it there."
            )
        files[f"staff/{each.relative_to(folder).as_posix()}"] = each.read_bytes()
    return files


def encoded(texts: Mapping[str, str]) -> Files:
    """Texts as the contents of files."""
    return {name: text.encode() for name, text in texts.items()}
