"""Make code log each value that it assigns, or take other values at one assignment."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pygments.token import Name

from ..bridge import assignment_log
from ..bridge.calls import Call
from ..bridge.languages import Language
from ..bridge.values import literal
from .octave_blocks import OctaveEditor, is_command
from .octave_lines import name_of, routines_in
from .used_code import names_used

LOG = f"__import__('importlib').import_module({assignment_log.__name__!r})"
# The call that gives the log of the calls before it.
TAKE_LOG: dict[Language, Call] = {
    "octave": Call("harness_note()", {}),
    "python": Call(f"{LOG}.take()", {}),
}


class Site(NamedTuple):
    """An assignment to one variable, or in Python also a value that is returned."""

    file: Path  # within the source
    line: int
    name: str  # empty for a value that is returned
    reads: frozenset[str]  # the names in the rest of the statement
    function: str  # empty at the top level
    is_parameter: bool = False  # logged only because an assignment reads it


def with_assignment_log(
    texts: Mapping[Path, str],
    language: Language,
    replacements: Mapping[int, Sequence[Any]] = {},
) -> tuple[dict[Path, str], list[Site]]:
    """The new texts, and the sites by their numbers in the log.

    A site that has `replacements` takes those values, one for each time that it runs.
    """
    sites: list[Site] = []
    add = _add_to_octave if language == "octave" else _add_to_python
    edits = {file: add(text, file, sites, replacements) for file, text in texts.items()}
    return edits, sites


def _variable(target: str) -> str:
    """What is logged for a target: all of an array, but one field of a struct."""
    return re.split(r"[({\[]", target)[0].strip().rstrip(".")


def _add_to_octave(
    text: str, file: Path, sites: list[Site], replacements: Mapping[int, Sequence[Any]]
) -> str:
    editor = OctaveEditor(text)

    def note(site: Site) -> str:
        sites.append(site)
        number, name = len(sites) - 1, site.name
        if number in replacements:
            values = literal(list(replacements[number]), "octave")
            return f"{name} = harness_note({number}, {name}, {values});"
        return f"try, [~] = harness_note({number}, {name}); catch, end;"

    for function, body in routines_in(text):
        owner = name_of(function) if function else ""
        header = [token.text for token in function.head.tokens] if function else []
        parameters = set(header[header.index("(") :]) if "(" in header else set()
        for block in (inner for top in body for inner in top.walk()):
            tokens, notes = block.head.tokens, []
            names = (
                []
                if is_command(tokens)
                else list(map(_variable, editor.targets(block)))
            )
            words = Counter(token.text for token in tokens if token.kind in Name)
            reads = frozenset(words - Counter(name.split(".")[0] for name in names))
            for name in sorted(reads & parameters - set(names)) if names else ():
                notes.append(
                    note(Site(file, tokens[0].line, name, frozenset(), owner, True))
                )
            notes += [
                note(Site(file, tokens[0].line, name, reads, owner)) for name in names
            ]
            editor.insert_after(block.head, " ".join(notes))
    return editor.edited()


def _add_to_python(
    text: str, file: Path, sites: list[Site], replacements: Mapping[int, Sequence[Any]]
) -> str:
    insertions: list[tuple[int, int, str]] = []

    def note(site: Site) -> tuple[str, str]:
        """The code that goes before the value, and the code that goes after it."""
        sites.append(site)
        values, more = replacements.get(number := len(sites) - 1), ""
        if values is not None:
            source = literal([value.tolist() for value in values], "python")
            more = ", " + source.replace("np.", "__import__('numpy').")
        return f"{LOG}.note({number}, (", f"){more})"

    def visit(node: Any, owner: str, parameters: set[str]) -> None:
        def parameter_notes(reads: set[str]) -> list[str]:
            read = sorted(reads & parameters)
            return [
                n.join(note(Site(file, node.lineno, n, frozenset(), owner, True)))
                for n in read
            ]

        if isinstance(node, ast.FunctionDef):
            owner = node.name
            parameters = {a.arg for a in ast.walk(node.args) if isinstance(a, ast.arg)}
        elif isinstance(node, ast.Return) and node.value:
            for part in getattr(node.value, "elts", [node.value]):
                first = "".join(
                    f"{code}, " for code in parameter_notes(names_used(part))
                )
                before, after = note(
                    Site(file, node.lineno, "", frozenset(names_used(part)), owner)
                )
                insertions.append((part.lineno, part.col_offset, f" [{first}{before}"))
                insertions.append(
                    (part.end_lineno or 0, part.end_col_offset or 0, f"{after}][-1]")
                )
        elif (
            isinstance(node, (ast.Assign, ast.AugAssign, ast.AnnAssign)) and node.value
        ):
            names = list(_python_variables(node))
            reads = names_used(node if isinstance(node, ast.AugAssign) else node.value)
            notes = parameter_notes(reads - set(names))
            for name in names:
                code = name.join(
                    note(Site(file, node.lineno, name, frozenset(reads), owner))
                )
                notes.append(
                    f"{name} = {code}" if len(sites) - 1 in replacements else code
                )
            end = node.end_lineno or 0, node.end_col_offset or 0
            insertions.append((*end, "".join(f"; {code}" for code in notes)))
        for child in ast.iter_child_nodes(node):
            visit(child, owner, parameters)

    visit(ast.parse(text), "", set())
    lines = text.encode().split(b"\n")  # the syntax tree counts columns in bytes
    insertions.sort(key=lambda each: each[:2])
    for line, column, code in reversed(insertions):
        old = lines[line - 1]
        lines[line - 1] = old[:column] + code.encode() + old[column:]
    return b"\n".join(lines).decode()


def _python_variables(statement: Any) -> Iterator[str]:
    targets = list(getattr(statement, "targets", None) or [statement.target])
    for target in targets:
        match target:
            case ast.Tuple(elts=parts) | ast.List(elts=parts):
                targets += parts
            case ast.Subscript(value=ast.Name(), slice=ast.Constant(value=str())):
                yield ast.unparse(target)
            case _:
                if re.fullmatch(r"[\w.]+", name := _variable(ast.unparse(target))):
                    yield name
