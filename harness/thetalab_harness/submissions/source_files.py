"""One file of a student or of the course, and the code in it."""

import ast
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from ..bridge.languages import Language, read_source
from ..bridge.syntax import assignments, names_in, octave_functions, octave_statements
from .notebooks import NotANotebook, as_python, live_script_code, parse, read_notebook

CODE = (".m", ".py", ".ipynb", ".mlx")
DATA = (".txt", ".csv", ".dat", ".mat", ".npy", ".json")
MOST_BYTES, MOST_NOTEBOOK_BYTES = 1_000_000, 20_000_000  # a notebook holds its pictures
EMPTY = "The file is empty."
PRINTING = {"print", "display", "disp", "printf", "fprintf", "assert"}

# What browsers, file managers and Canvas add to a second copy.
UUID = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"
COPY_MARK = re.compile(rf"(\s*\(\d+\)|-{UUID}|-\d+|[ _-]+copy( \d+)?)+$", re.IGNORECASE)


def plain_name(name: str) -> str:
    """A name without its letter case and separators, by which we recognise it."""
    return re.sub(r"[\W_]", "", name).lower()


def python_names(node: ast.AST) -> list[str]:
    """The names and attributes within a node."""
    found = (getattr(n, "id", "") or getattr(n, "attr", "") for n in ast.walk(node))
    return [name for name in found if name]


@dataclass(frozen=True)
class Content:
    """The code in a file."""

    language: Language
    text: str = ""
    flaw: str = ""  # why it cannot be run at all
    cells: tuple[str, ...] = ()  # of a notebook; the text is these, joined
    written: Mapping[str, str] = field(default_factory=dict)  # by a notebook's cells

    @cached_property
    def tree(self) -> ast.Module | None:
        """The syntax tree, if it is valid Python."""
        return parse(self.text) if self.language == "python" else None

    @cached_property
    def parameters(self) -> dict[str, list[str]]:
        """Of each function."""
        if self.language == "octave":
            return {each.name: each.inputs for each in octave_functions(self.text)}
        found = {}
        for node in ast.walk(self.tree) if self.tree else ():
            match node:
                case (
                    ast.FunctionDef(name=name, args=given)
                    | ast.Assign(
                        targets=[ast.Name(id=name)], value=ast.Lambda(args=given)
                    )
                ):
                    found[name] = [each.arg for each in given.posonlyargs + given.args]
        return found

    @cached_property
    def mentions(self) -> dict[str, list[str]]:
        """The names in each function, but for those in statements that only print.

        The script itself has the empty name, and an alias mentions what it stands for.
        """
        if self.language == "python":
            return _python_mentions(self.tree) if self.tree else {"": []}
        functions = octave_functions(self.text)
        found: dict[str, list[str]] = {"": []} | {each.name: [] for each in functions}
        for tokens, _ in octave_statements(self.text):
            at = tokens[0].start
            owner = next((f for f in functions if f.start <= at < f.end), None)
            if not owner or (at >= owner.body and tokens[0].text not in PRINTING):
                words = [token.text for token in tokens]
                if "feval" in words or "str2func" in words:
                    words = [word.strip("'\"") for word in words]
                found[owner.name if owner else ""] += filter(str.isidentifier, words)
        return found

    @cached_property
    def variables(self) -> set[str]:
        """The names that it assigns or defines."""
        can_read = self.language == "octave" or self.tree
        found = assignments(self.text, self.language) if can_read else []
        return {*(each.name for each in found), *self.parameters}

    @cached_property
    def assigned(self) -> set[str]:
        """Those, and the names of its functions' parameters."""
        return self.variables.union(*self.parameters.values())


def _python_mentions(tree: ast.Module) -> dict[str, list[str]]:
    def names(node: ast.AST) -> Iterable[str]:
        match node:
            case ast.Assert() | ast.Expr(ast.Call(ast.Name("print" | "display"))):
                return
            case ast.Name(id=name) | ast.Attribute(attr=name):
                yield name
        for child in ast.iter_child_nodes(node):
            yield from names(child)

    definitions = (ast.FunctionDef, ast.ClassDef)
    outside = (node for node in tree.body if not isinstance(node, definitions))
    found = {"": [name for node in outside for name in python_names(node)]}
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                found[name] = list(names(node))
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda()):
                found[name] = list(names(node.value))
            case ast.alias(name=original, asname=str(name)):
                found[name] = [original]
    return found


@dataclass(frozen=True)
class File:
    """A file on disk, or an edited copy of one."""

    path: Path
    name: PurePosixPath  # as the student had it, from the top of their folder
    edited: Content | None = field(default=None, hash=False)

    @property
    def is_code(self) -> bool:
        """True for Octave, Python and notebooks."""
        return self.name.suffix.lower() in CODE

    @property
    def stem(self) -> str:
        """Its name without the suffix, and without the mark of a second copy."""
        return COPY_MARK.sub("", self.name.stem).strip() or self.name.stem

    @cached_property
    def content(self) -> Content:
        """Its code, or why that cannot be read."""
        if self.edited:
            return self.edited
        suffix = self.name.suffix.lower()
        language: Language = "octave" if suffix in (".m", ".mlx") else "python"
        most = MOST_NOTEBOOK_BYTES if suffix in (".ipynb", ".mlx") else MOST_BYTES
        try:
            if self.path.stat().st_size > most:
                flaw = f"The file is larger than the limit of {most // 10**6} MB."
                return Content(language, flaw=flaw)
            if suffix == ".mlx":
                code = live_script_code(self.path)
                return Content(language, "\n".join(code) + "\n")
            text = read_source(self.path)
            if "\0" in text:
                flaw = "The file is not plain text, or is UTF-16. Save it as UTF-8."
                return Content(language, flaw=flaw)
            if not text.strip():
                return Content(language, flaw=EMPTY)
            if suffix == ".ipynb":
                language, cells, written = read_notebook(text)
                return Content(
                    language, "\n".join(cells) + "\n", "", (*cells,), written
                )
        except (OSError, NotANotebook) as error:
            return Content(language, flaw=f"The file cannot be read: {error}")
        return Content(language, as_python(text) if suffix == ".py" else text)

    @property
    def words(self) -> tuple[str, ...]:
        """The names in its code."""
        return names_in(self.content.text, self.content.language)

    def is_named(self, name: str) -> bool:
        """True if it is code with this name, perhaps with a number after it."""
        pattern = re.escape(plain_name(name)) + ("" if name[-1].isdigit() else r"\d*")
        return self.is_code and bool(re.fullmatch(pattern, plain_name(self.stem)))

    def has_in_its_name(self, name: str) -> bool:
        """True if it is code, and this is one word of its name."""
        word = rf"(?<![^\W\d_]){name_pattern([name])}(?![^\W\d_])"
        return self.is_code and bool(re.search(word, self.stem, re.IGNORECASE))


def name_pattern(names: Iterable[str]) -> str:
    """A pattern for the ways in which students write these names of files."""
    spelled = ("[ _-]?".join(map(re.escape, plain_name(name))) for name in names)
    return rf"(?:{'|'.join(spelled)})\d*"
