"""The code that one function or script may run, found by the names in it."""

import ast
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ..bridge.syntax import without_comments

DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Lambda)


@lru_cache(maxsize=256)
def _parsed(text: str) -> ast.Module:
    """Each function of a toolbox asks for all its files."""
    return ast.parse(text)


def used_octave_files(texts: Mapping[Path, str], entry: Path) -> list[Path]:
    """The entry, and each file that is named in it or in another such file."""
    used = [entry]
    for file in used:
        words = set(re.findall(r"\w+", without_comments(texts[file], "octave")))
        used += [
            each for each in sorted(texts) if each.stem in words and each not in used
        ]
    return used


def used_python_code(
    texts: Mapping[Path, str], entry: Path, start: str | int
) -> list[tuple[Path, ast.AST]]:
    """The definitions that are reached from a function, each with its file.

    `start` is the function's name or its first line, or is empty for a whole script.
    Assignments at the top of a module count as definitions.
    """
    trees = {}
    for file in sorted(texts):
        with suppress(SyntaxError, ValueError):
            trees[file] = _parsed(texts[file])
    named: dict[str, list[tuple[Path, ast.AST]]] = {}
    used: list[tuple[Path, ast.AST]] = []
    for file, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, DEFINITIONS):
                named.setdefault(getattr(node, "name", ""), []).append((file, node))
                first = min(
                    n.lineno for n in [node, *getattr(node, "decorator_list", [])]
                )
                if file == entry and start in (first, getattr(node, "name", None)):
                    used.append((file, node))
        for statement in tree.body:
            for target in getattr(statement, "targets", []):
                for name in names_used(target):
                    named.setdefault(name, []).append((file, statement))
    if not start and entry in trees:
        used.append((entry, trees[entry]))
    used = used or list(named.get(str(start), []))  # the entry may only import it
    for file, root in used:
        for name in sorted(names_used(root)):
            found = named.get(name, [])
            nearest = [each for each in found if each[0] == file] or found
            used += [each for each in nearest if each not in used]
    return used


def names_used(root: ast.AST) -> set[str]:
    """The names of the variables and attributes in a piece of Python."""
    names = (getattr(n, "id", "") or getattr(n, "attr", "") for n in ast.walk(root))
    return set(names) - {""}
