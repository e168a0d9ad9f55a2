"""Which exercise a file holds: by its name, or else by what its code does."""

import ast
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import Literal

from ..bridge.languages import Language, read_source
from ..bridge.syntax import names_in, octave_functions
from ..errors import CannotRun
from . import octave_probes, python_probes
from .notebooks import NotANotebook, notebook_code, without_magics
from .sites import Program, is_ascent_name

Exercise = Literal["mygradientascent", "lab"]
EXERCISES: tuple[Exercise, ...] = ("lab", "mygradientascent")
SELFCHECK = "selfcheck"  # the kit's own file, which comes along with theirs
CODE = (".m", ".py", ".ipynb")
DATA = (".txt", ".csv", ".dat", ".mat", ".npy", ".json")

MOST_BYTES, MOST_NOTEBOOK_BYTES = 1_000_000, 20_000_000  # a notebook holds its pictures
MOST_FILES = 200  # beside it

NAMES: dict[Exercise, str] = {
    "mygradientascent": r"my[ _-]?gradient[ _-]?ascent",
    "lab": r"lab\d*",
}
# What browsers, file managers and Canvas add to a second copy.
UUID = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
COPY_MARK = re.compile(rf"(\s*\(\d+\)|-{UUID}|-\d+|[ _-]+copy( \d+)?)+$", re.IGNORECASE)


@dataclass(frozen=True)
class Content:
    language: Language
    text: str = ""
    flaw: str = ""  # why it cannot be run at all

    @cached_property
    def tree(self) -> ast.Module | None:
        with (
            suppress(SyntaxError, ValueError, RecursionError),
            warnings.catch_warnings(action="ignore"),
        ):
            return ast.parse(self.text)
        return None

    @cached_property
    def mentions(self) -> dict[str, list[str]]:
        if self.language == "octave":
            return octave_probes.mentions(self.text)
        return python_probes.mentions(self.tree) if self.tree else {}

    @cached_property
    def parameters(self) -> dict[str, list[str]]:
        """Of each function."""
        if self.language == "octave":
            return {each.name: each.inputs for each in octave_functions(self.text)}
        nodes = ast.walk(self.tree) if self.tree else ()
        return {
            n.name: [a.arg for a in n.args.args]
            for n in nodes
            if isinstance(n, ast.FunctionDef)
        }

    @cached_property
    def ascent(self) -> str:
        """The function so named, or one of five arguments that calls its second."""
        named = [name for name in self.parameters if is_ascent_name(name)]
        shaped = [
            name
            for name, given in self.parameters.items()
            if len(given) >= 5
            and given[0] != "self"
            and re.search(
                rf"\b{re.escape(given[1])}\s*\(|feval\s*\(\s*{re.escape(given[1])}\b",
                self.text,
            )
            if given[1] in self.mentions.get(name, ())
        ]
        return next(iter(named + shaped), "")


@dataclass(frozen=True)
class File:
    path: Path
    name: PurePosixPath  # as the student had it, from the top of their folder

    @property
    def is_code(self) -> bool:
        return self.name.suffix.lower() in CODE

    @property
    def stem(self) -> str:
        return COPY_MARK.sub("", self.name.stem).strip()

    @cached_property
    def content(self) -> Content:
        suffix = self.name.suffix.lower()
        language: Language = "octave" if suffix == ".m" else "python"
        most = MOST_NOTEBOOK_BYTES if suffix == ".ipynb" else MOST_BYTES
        try:
            if self.path.stat().st_size > most:
                return Content(
                    language,
                    flaw=f"The file is larger than the limit of {most // 10**6} MB.",
                )
            text = read_source(self.path)
            if "\0" in text:
                return Content(
                    language,
                    flaw="The file is not plain text, or is UTF-16. Save it as UTF-8.",
                )
            if suffix == ".ipynb" and text.strip():
                language, text = notebook_code(text)
        except (OSError, NotANotebook) as error:
            return Content(language, flaw=f"The file cannot be read: {error}")
        if language == "python" and (
            suffix == ".ipynb"
            or "get_ipython" in text
            or not Content(language, text).tree
        ):
            text = without_magics(text)
        return Content(language, text, "" if text.strip() else "The file is empty.")

    @property
    def words(self) -> tuple[str, ...]:
        """The names in its code, and the stems of the files that its texts name."""
        return names_in(self.content.text, self.content.language)

    def is_named(self, exercise: Exercise) -> bool:
        return self.is_code and bool(re.fullmatch(NAMES[exercise], self.stem, re.I))

    def mentions(self, exercise: Exercise) -> bool:
        word = rf"(?<![^\W\d_]){NAMES[exercise]}(?![^\W\d_])"
        return self.is_code and bool(re.search(word, self.stem, re.IGNORECASE))


@dataclass(frozen=True)
class Submission:
    exercise: Exercise
    file: File
    helpers: Sequence[File]  # the student's other files

    @cached_property
    def used(self) -> list[File]:
        """The files that its text names, and those that they name."""
        language, folder = self.file.content.language, self.file.name.parent
        waiting = [
            each
            for each in self.helpers
            if each.name.suffix.lower()
            in (*DATA, ".m" if language == "octave" else ".py")
            and each.name.is_relative_to(folder)
        ]
        readers, used = [self.file], list[File]()
        for reader in readers:
            words = set(re.findall(r"\w+", reader.content.text))
            for each in [f for f in waiting if _is_among(f, words)][
                : MOST_FILES - len(used)
            ]:
                waiting.remove(each)
                used.append(each)
                readers += [each] * each.is_code
        return used

    @cached_property
    def program(self) -> Program:
        mentions: dict[str, list[str]] = {}
        for each in (f for f in (*self.used, self.file) if f.is_code):
            mentions |= each.content.mentions
            if each is not self.file and each.content.language == "octave":
                mentions[each.stem] = list(each.words)
        return Program(mentions)


def _is_among(file: File, words: set[str]) -> bool:
    named = file.is_named("mygradientascent") and "mygradientascent" in words
    return named or words.issuperset(re.findall(r"\w+", file.stem) or [""])


def find_work(files: Sequence[File], exercise: Exercise) -> list[Submission]:
    """The files that hold this exercise. A file with its very name beats the others."""
    code = [
        Submission(exercise, f, [h for h in files if h != f])
        for f in files
        if f.is_code
    ]
    if named := [each for each in code if each.file.is_named(exercise)]:
        return named
    if exercise == "mygradientascent":
        found = [each for each in code if each.file.content.ascent]
        found = [
            each for each in found if is_ascent_name(each.file.content.ascent)
        ] or found
        return found or [
            each
            for each in code
            if each.file.mentions(exercise)
            and not each.file.content.tree
            and each.file.content.language == "python"
        ]

    # A script that draws is a lab, unless another uses it. One that solves is more so.
    drawing = [
        each
        for each in code
        if each.program.draws(each.file.words)
        and not each.file.mentions("mygradientascent")
    ]
    used = {
        file
        for each in drawing
        for file in each.used
        if each.file.stem not in file.words
    }
    found = [each for each in drawing if each.file not in used]
    found = [each for each in found if each.program.solves(each.file.words)] or found
    mentioned = [each for each in code if each.file.mentions("lab")]
    return [each for each in found if each in mentioned] or found or mentioned


def own_work(*paths: Path) -> list[Submission]:
    """The exercises in these files. One that another uses is not a lab of its own."""
    paths = tuple(path for path in paths if path.stem != SELFCHECK) or paths
    work = {path: _exercises_in(path) for path in paths}
    helpers = {
        file.path
        for each in chain(*work.values())
        for file in each.used
        if each.file.stem not in file.words and not file.is_named("lab")
    }
    for path in (path for path in paths if not work[path] and path not in helpers):
        raise CannotRun(
            f"We cannot tell which exercise {path} is. A lab draws random numbers, and "
            "an ascent is a function of five arguments, in a .m, .py or .ipynb file."
        )
    found = chain(*work.values())
    return [s for s in found if s.exercise != "lab" or s.file.path not in helpers]


def _exercises_in(path: Path) -> list[Submission]:
    folder, file = path.parent, File(path, PurePosixPath(path.name))
    nearby = (
        p
        for pattern in ("*", f"*/*{path.suffix}")
        for p in sorted(folder.glob(pattern))
    )
    helpers = [
        File(p, PurePosixPath(p.relative_to(folder)))
        for p in nearby
        if p != path and p.is_file()
    ]
    lab, ascent = (Submission(exercise, file, helpers) for exercise in EXERCISES)
    if file.is_named("mygradientascent"):
        return [ascent]
    if not file.is_code:
        return []
    is_lab = file.is_named("lab") or lab.program.draws(file.words)
    is_lab = is_lab or (file.mentions("lab") and not file.content.ascent)
    is_ascent = file.content.ascent or (
        file.mentions("mygradientascent") and not is_lab
    )
    return [lab] * is_lab + [ascent] * bool(is_ascent)
