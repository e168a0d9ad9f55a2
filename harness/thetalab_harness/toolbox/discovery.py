"""Find the functions of an Octave folder and a Python package, and match names."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..bridge.languages import near, read_source
from ..bridge.source import MOST_FILES
from ..bridge.syntax import octave_tokens
from ..errors import CannotRun

# Folders that hold no functions of the toolbox itself.
OTHER_FOLDERS = re.compile(
    r"(?i)[.@].*|(unit_?)?(tests?|testing)|demos?|examples?|docs?|private|archive|build|dist"
    r"|__pycache__|site-packages"
)
OTHER_MODULES = re.compile(r"test_.*|.*_test|conftest|setup|__main__")


@dataclass(frozen=True)
class PythonFunction:
    """A function at the top level of a module."""

    name: str
    file: Path
    line: int  # of its first decorator, or else of its `def`
    is_alias: bool = False  # made by an assignment or by `import ... as`

    @property
    def is_public_definition(self) -> bool:
        """True for a `def` whose name does not start with an underscore."""
        return not (self.is_alias or self.name.startswith("_"))

    @property
    def target(self) -> str:
        """As a user would name it to `compare`."""
        return f"{self.file}:{self.name}"

    @property
    def label(self) -> str:
        """As a report names it."""
        return f"{near(self.file)}:{self.name}"


def source_files(
    folder: Path, suffix: str, skips: re.Pattern[str] = OTHER_FOLDERS
) -> Iterator[Path]:
    """The files of one language in a folder and below it, in order."""
    count = 0
    for parent, folders, files in folder.walk():
        folders[:] = sorted(
            name
            for name in folders
            if not skips.fullmatch(name) and not (parent / name / "pyvenv.cfg").exists()
        )
        if (count := count + len(files)) > MOST_FILES:
            raise CannotRun(
                f"{folder} holds more than {MOST_FILES:,} files, which is too many."
            )
        for name in sorted(files):
            if (
                name.lower().endswith(suffix)
                and name[0] != "."
                and (parent / name).is_file()
            ):
                yield parent / name


def octave_functions_in(
    folder: Path, examples: Collection[Path]
) -> dict[str, list[Path]]:
    """The files that define each public function. The examples are none of them."""
    found: dict[str, list[Path]] = {}
    for file in source_files(folder, ".m"):
        words = (
            token.text
            for token in octave_tokens(read_source(file))
            if token.text != "\n"
        )
        is_callable = file.stem.isidentifier() and file.stem.isascii()
        if (
            is_callable
            and next(words, "") == "function"
            and file.resolve() not in examples
        ):
            packages = [
                part[1:] for part in file.resolve().parent.parts if part[0] == "+"
            ]
            found.setdefault(".".join([*packages, file.stem]), []).append(file)
    if not found:
        raise CannotRun(f"There is no Octave function in {folder}.")
    return dict(sorted(found.items()))


def python_modules_in(package: Path, examples: Collection[Path] = ()) -> list[Path]:
    """The modules of a package or folder, or the one file that is given."""
    if package.is_file():
        return [package]
    return [
        file
        for file in source_files(package, ".py")
        if not OTHER_MODULES.fullmatch(file.stem) and file.resolve() not in examples
    ]


def python_functions_in(modules: Sequence[Path]) -> list[PythonFunction]:
    """The functions of these modules. They are not imported."""
    found: dict[tuple[Path, str], PythonFunction] = {}
    for file in modules:
        for each in _functions_of(file):
            # `f = cache(f)` leaves the function where it was defined.
            if not (each.is_alias and (file, each.name) in found):
                found[file, each.name] = each
    return list(found.values())


def _functions_of(file: Path) -> Iterator[PythonFunction]:
    text = read_source(file)
    try:
        statements = ast.parse(text).body
    except SyntaxError, ValueError:  # its functions will report that, in their rows
        for found in re.finditer(r"(?m)^def (\w+)", text):
            yield PythonFunction(found[1], file, text.count("\n", 0, found.start()) + 1)
        return
    for node in statements:
        match node:
            case ast.FunctionDef():
                first = min(
                    [node.lineno, *(each.lineno for each in node.decorator_list)]
                )
                yield PythonFunction(node.name, file, first)
            case ast.Assign(
                targets=[ast.Name(id=name)],
                value=ast.Call() | ast.Lambda() | ast.Name() | ast.Attribute(),
            ):
                yield PythonFunction(name, file, node.lineno, is_alias=True)
            case ast.ImportFrom():
                for name in filter(None, (each.asname for each in node.names)):
                    yield PythonFunction(name, file, node.lineno, is_alias=True)


def _shared_prefix(names: Collection[str]) -> str:
    """A start such as sw_, if two or more names and over half of them have it."""
    starts = (
        re.match(r"[A-Za-z][A-Za-z0-9]*?_|[a-z]+(?=[A-Z])", name) for name in names
    )
    for prefix, count in Counter(start[0] for start in starts if start).most_common(1):
        if count >= 2 and count > len(names) / 2:
            return prefix
    return ""


def _spellings(name: str, prefix: str) -> set[str]:
    return {
        each.replace("_", "").lower() for each in (name, name.removeprefix(prefix))
    } - {""}


def possible_partners(
    names: Collection[str], functions: Sequence[PythonFunction]
) -> dict[str, list[PythonFunction]]:
    """For each Octave name, the Python functions that are named like it.

    Case, underscores and a prefix that a side's functions share are ignored. An alias
    counts only where no function is defined, and a private name only after that.
    """
    own = {name: name.rpartition(".")[2] for name in names}
    octave_prefix = _shared_prefix(own.values())
    python_prefix = _shared_prefix(
        [f.name for f in functions if f.is_public_definition]
    )
    by_spelling: dict[str, list[PythonFunction]] = {}
    for function in functions:
        for spelling in _spellings(function.name, python_prefix):
            by_spelling.setdefault(spelling, []).append(function)
    partners = {}
    for name, short in own.items():
        spellings = sorted(_spellings(short, octave_prefix))
        alike = list(
            dict.fromkeys(f for s in spellings for f in by_spelling.get(s, []))
        )
        partners[name] = (
            [each for each in alike if each.is_public_definition]
            or [each for each in alike if each.name[0] != "_"]
            or alike
        )
    return partners
