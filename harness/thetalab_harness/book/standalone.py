"""One function as one file, with all that it needs to run."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ..bridge.languages import read_source
from ..bridge.outline import Definition, Outline


def standalone(outline: Outline, name: str) -> str:
    if outline.language == "python":
        as_one_file = _script if name in outline.scripts else _function
        return as_one_file(outline.definitions[name])
    own, *needed = (outline.definitions[n].text for n in (name, *outline.reach(name)))
    if name in outline.scripts:
        # A file that starts with `function` is no script.
        own = re.sub(r"(?m)^addpath\(.*\n+", "", own)
        return "\n".join(["1;  % A script, with its functions first.\n", *needed, own])
    return "\n".join([own, *needed])


def for_the_prompt(python: str) -> str:
    """At `>>>` an empty line ends a block, and nothing else does."""
    lines = python.split("\n")
    for statement in reversed(ast.parse(python).body):
        if hasattr(statement, "body"):
            block = slice(statement.lineno, statement.end_lineno)
            ending = [""] * bool(lines[block.stop] or block.stop + 1 == len(lines))
            lines[block] = [line or "    " for line in lines[block]] + ending
    return "\n".join(lines)


def _function(definition: Definition) -> str:
    path, name = definition.place.file, definition.name
    nodes = dict.fromkeys(_needed(path, name, set()))
    imports = sorted({text for text in nodes if text.startswith(("import ", "from "))})
    parts = ["\n".join(imports), *(text for text in nodes if text not in imports)]
    if examples := re.findall(r"(?m)^ *>>> (.*)", definition.text):
        last = examples.pop()
        examples.append(last if last.startswith("print(") else f"print({last})")
        parts.append("\n    ".join(['if __name__ == "__main__":', *examples]))
    return "\n\n\n".join(filter(None, parts)) + "\n"


def _script(script: Definition) -> str:
    """With each file that it imports from in the place of that import."""
    lines = script.text.splitlines(keepends=True)
    for statement in reversed(ast.parse(script.text).body):
        found = (_neighbour(script.place.file, node) for node in ast.walk(statement))
        if neighbour := next(filter(None, found), None):
            place = slice(statement.lineno - 1, statement.end_lineno)
            lines[place] = [read_source(neighbour) + "\n"]
    return "".join(lines)


def _needed(path: Path, name: str, seen: set[ast.stmt]) -> Iterator[str]:
    """The statement that gives a module this name, after those that it needs."""
    if not (statement := _binding(path, name)):
        return
    if isinstance(statement, ast.Import | ast.ImportFrom):
        alias = next(each for each in statement.names if _bound(each) == name)
        if isinstance(statement, ast.Import):
            yield f"import {ast.unparse(alias)}"
        elif neighbour := _neighbour(path, statement):
            yield from _needed(neighbour, alias.name, seen)
            yield from [f"{name} = {alias.name}"] * (name != alias.name)
        else:
            module = ["thetalab"] * bool(statement.level) + [statement.module or ""]
            yield f"from {'.'.join(filter(None, module))} import {ast.unparse(alias)}"
    elif statement not in seen:
        seen.add(statement)
        for node in ast.walk(statement):
            if isinstance(node, ast.Name):
                yield from _needed(path, node.id, seen)
        lines, start = read_source(path).split("\n"), statement.lineno - 1
        while start and lines[start - 1].startswith(("#", "@")):
            start -= 1
        yield "\n".join(lines[start : statement.end_lineno])


def _neighbour(path: Path, node: ast.AST) -> Path | None:
    """The file beside this one that a statement imports from."""
    if not isinstance(node, ast.ImportFrom):
        return None
    other = path.with_name(f"{node.module}.py".removeprefix("thetalab."))
    return other if other.is_file() else None


def _binding(path: Path, name: str) -> ast.stmt | None:
    return _bindings(read_source(path)).get(name)


@cache
def _bindings(text: str) -> dict[str, ast.stmt]:
    found: dict[str, ast.stmt] = {}
    for statement in ast.parse(text).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            found[statement.name] = statement
        elif isinstance(statement, ast.Import | ast.ImportFrom):
            found |= dict.fromkeys(map(_bound, statement.names), statement)
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            for node in ast.walk(statement):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    found[node.id] = statement
    return found


def _bound(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]
