"""Which file holds an exercise: by its name, or else by its code."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path, PurePosixPath

from ..bridge.languages import SUFFIX
from ..bridge.syntax import without_comments
from ..errors import CannotRun
from .exercises import Course, Exercise
from .source_files import DATA, File, plain_name

SELFCHECK = "selfcheck"  # the kit's own file, which comes along with theirs
MOST_FILES = 200  # beside a submission
PLACEHOLDER = re.compile(
    r"""(@\(.*?\)|lambda.*?:)?((np|numpy|math)\.)?(nan|none|float\(.nan.\)|\.\.\.);?""",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Submission:
    """The file that holds one exercise."""

    exercise: Exercise
    file: File
    helpers: Sequence[File]  # the student's other files

    def used_by(self, file: File) -> list[File]:
        """The helpers that a file's text names, and those that they name."""
        suffixes = (*DATA, SUFFIX[file.content.language])
        waiting = [
            each
            for each in self.helpers
            if each.name.suffix.lower() in suffixes
            and each.name.is_relative_to(self.file.name.parent)
            and each != file
        ]
        readers, used = [file], list[File]()
        for reader in readers:
            code = without_comments(reader.content.text, reader.content.language)
            words = set(re.findall(r"\w+", code.lower()))
            for each in list(waiting):
                is_named = words.issuperset(
                    re.findall(r"\w+", each.stem.lower()) or [""]
                )
                if is_named and len(used) < MOST_FILES:
                    waiting.remove(each)
                    used.append(each)
                    if each.is_code:
                        readers.append(each)
        return used

    @cached_property
    def used(self) -> list[File]:
        """The helpers that it needs."""
        return self.used_by(self.file)

    def reach(self, names: Iterable[str]) -> list[str]:
        """These names, and all that the student's functions among them mention."""
        mentions: dict[str, list[str]] = {}
        for file in (*self.used, self.file):
            if file.is_code:
                mentions |= file.content.mentions
        reached = list(dict.fromkeys(names))
        for name in reached:
            reached += [
                n for n in dict.fromkeys(mentions.get(name, ())) if n not in reached
            ]
        return reached

    @cached_property
    def assigned(self) -> set[str]:
        """The names that its code defines."""
        files = (file for file in (self.file, *self.used) if file.is_code)
        return set[str]().union(*(file.content.assigned for file in files))

    @cached_property
    def function(self) -> str:
        """The function that is meant for a function exercise, if there is one."""
        own, name = self.file.content.parameters, self.exercise.name
        same = [each for each in own if plain_name(each) == plain_name(name)]
        if same:
            return name if name in same else same[0]
        wanted = model_of(self.exercise)
        expected = wanted.file.content.parameters.get(name, [])
        if wanted.file == self.file or self.file.is_named(name):
            fitting = [each for each in own if len(own[each]) == len(expected)]
            called = {n for each in own for n in self.file.content.mentions[each]}
            return min(fitting or own, key=called.__contains__, default="")
        for each, given in own.items():
            shared = len(set(given) & set(expected))
            is_alike = 2 * shared > len(expected) or len(expected) >= 5
            if len(given) == len(expected) and is_alike and given[:1] != ["self"]:
                return each
        return ""

    @property
    def is_guess(self) -> bool:
        """True if neither the file nor a function has the exercise's name."""
        name = self.exercise.name
        if self.file.has_in_its_name(name):
            return False
        return self.exercise.is_script or plain_name(self.function) != plain_name(name)

    @cached_property
    def is_untouched(self) -> bool:
        """True for a starter in which nothing is filled in."""
        content = self.file.content
        code = without_comments(content.text, content.language)
        starter = self.exercise.starters.get(content.language, "")
        if (
            starter
            and code.split() == without_comments(starter, content.language).split()
        ):
            return True
        if not self.exercise.is_script:
            names = {
                name.lower() for name in content.mentions.get(self.function, ["?"])
            }
            own = {name.lower() for name in content.parameters.get(self.function, ())}
            return "nan" in code.lower() and bool(own) and not names & {*own, "?"}
        results = "|".join(map(re.escape, self.exercise.results))
        values = re.findall(
            rf"\b(?:{results}) *=(?!=)(.*)", re.sub(r"""(['"]).*\1""", "_nan_", code)
        )
        return bool(values) and all(
            PLACEHOLDER.fullmatch(value.replace(" ", "")) for value in values
        )


def model_of(exercise: Exercise, file: File | None = None) -> Submission:
    """The model solution, or another file of the course, as a submission."""
    file = file or exercise.solution
    assert file
    helpers = [each for each in exercise.helpers if each.path != file.path]
    return Submission(exercise, file, helpers)


def find_work(
    files: Sequence[File], exercise: Exercise, course: Course
) -> list[Submission]:
    """The files that hold an exercise. A file with its very name beats the others."""
    if not exercise.solution:
        return []
    code = [
        Submission(exercise, file, [other for other in files if other != file])
        for file in files
        if file.is_code and file.stem != SELFCHECK
    ]
    named = [each for each in code if each.file.is_named(exercise.name)]
    if touched := [each for each in named if not each.is_untouched]:
        finished = [each for each in touched if not each.file.content.flaw]
        return finished or touched
    others = [each for each in code if each not in named]
    found = _scripts(others, course) if exercise.is_script else _functions(others)
    return [each for each in found if not each.is_untouched] or named or found


def _functions(code: Sequence[Submission]) -> list[Submission]:
    found = [each for each in code if each.function]
    unreadable = [
        each
        for each in code
        if each.file.has_in_its_name(each.exercise.name)
        and each.file.content.language == "python"
        and not each.file.content.tree
    ]
    return [each for each in found if not each.is_guess] or found or unreadable


def _scripts(code: Sequence[Submission], course: Course) -> list[Submission]:
    """Those that are most like the model solution, unless another one uses them."""
    scripts = [each for each in code if _likeness(each, course)]
    used = {
        file
        for each in scripts
        for file in each.used
        if each.file.stem not in file.words
    }
    scripts = [each for each in scripts if each.file not in used]
    best = max((_likeness(each, course) for each in scripts), default=0)
    return [each for each in scripts if _likeness(each, course) == best]


def _likeness(submission: Submission, course: Course) -> int:
    """How sure it is that a file is the script, from 0 for not at all."""
    exercise, file = submission.exercise, submission.file
    others = [
        each for each in course.exercises if each is not exercise and each.solution
    ]
    if any(file.has_in_its_name(each.name) for each in others):
        return 0
    files = [file, *(each for each in submission.used if each.is_code)]
    names = {plain_name(name) for each in files for name in each.content.variables}
    shared = sum(
        any(
            re.fullmatch(exercise.other_names.get(result, "$^"), name) for name in names
        )
        or plain_name(result) in names
        for result in exercise.results
    )
    own = len(file.content.variables - set(file.content.parameters))
    is_script = own >= 3 and (
        file.content.mentions[""] or 2 * shared >= len(exercise.results)
    )
    is_the_only_kind = not any(each.is_script for each in others)
    named = file.has_in_its_name(exercise.name)
    if not (
        named
        or (file.content.mentions[""] and shared > 1)
        or (is_script and (shared or is_the_only_kind))
    ):
        return 0
    return 1 + 2 * shared + named


def own_work(course: Course, *paths: Path) -> list[Submission]:
    """The exercises in these files. A file that another uses is only a helper."""
    paths = tuple(path for path in paths if path.stem != SELFCHECK) or paths
    work = {path: _exercises_in(path, course) for path in paths}
    helpers = {
        file.path
        for each in chain(*work.values())
        for file in each.used
        if each.file.stem not in file.words
    }
    names = ", ".join(each.name for each in course.exercises if each.solution)
    for path in paths:
        if not work[path] and path not in helpers:
            raise CannotRun(
                f"We cannot tell which exercise {path} is. Give a .m, .py or .ipynb "
                f"file, and name it after one of these: {names}."
            )
    return [
        each
        for each in chain(*work.values())
        if not (each.exercise.is_script and each.is_guess and each.file.path in helpers)
    ]


def files_beside(path: Path) -> list[File]:
    """The other files in its folder, and those of its kind or data one level below."""
    folder = path.parent
    nearby = [*sorted(folder.glob("*")), *sorted(folder.glob("*/*"))]
    return [
        File(each, PurePosixPath(each.relative_to(folder).as_posix()))
        for each in nearby
        if each != path
        and each.suffix.lower() in (*DATA, ".m", ".py")
        and each.is_file()
    ]


def _exercises_in(path: Path, course: Course) -> list[Submission]:
    file, helpers = File(path, PurePosixPath(path.name)), files_beside(path)
    exercises = [each for each in course.exercises if each.solution and file.is_code]
    work = [Submission(exercise, file, helpers) for exercise in exercises]
    named = [each for each in work if file.is_named(each.exercise.name)]
    if named and not named[0].exercise.is_script:
        return named
    scripts = [each for each in work if each.exercise.is_script]
    functions = [
        each for each in work if not each.exercise.is_script and _functions([each])
    ]
    scripts = named or [each for each in scripts if _likeness(each, course)]
    if scripts:  # among a script's own functions, only the name can tell
        functions = [each for each in functions if not each.is_guess]
    return scripts + functions
