"""Take a function out of a file, without running the demonstration around it."""

import ast
from pathlib import Path
from typing import Any

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def names(node: ast.AST, context: type) -> set[str]:
    """The names that are read, or those that are stored."""
    named = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {each.id for each in named if isinstance(each.ctx, context)}


def used_by(node: ast.AST) -> set[str]:
    """The names that a statement needs from outside."""
    given = {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
    return names(node, ast.Load) - names(node, ast.Store) - given


def defined_by(node: ast.AST) -> set[str]:
    """The names that an import, a definition or an assignment binds."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(each.asname or each.name).split(".")[0] for each in node.names}
    if isinstance(node, DEFINITIONS):
        return {node.name}
    if isinstance(node, ast.Try):
        return {name for inner in node.body for name in defined_by(inner)}
    if isinstance(node, ast.Expr) and "'pylab'" in ast.unparse(node):
        return {"*"}
    return (
        names(node, ast.Store)
        if isinstance(node, ast.Assign | ast.AnnAssign)
        else set()
    )


def load_function(
    path: Path, name: str, is_alone: bool, variables: dict[str, Any]
) -> Any:
    """Run the statements that the function needs, and return it.

    If the file `is_alone` for this function, all that stands before the function runs.
    """
    body = ast.parse(path.read_text("utf-8"), path).body
    if not any(name in defined_by(node) for node in body):
        inner = (each for node in body for each in ast.walk(node))
        body += [n for n in inner if isinstance(n, ast.FunctionDef) and n.name == name]

    needed, before = {name, "*"}, set[str]()
    while needed != before:
        before = set(needed)
        needed.update(*(used_by(node) for node in body if defined_by(node) & needed))

    has_waited, is_before = False, is_alone
    for node in body:
        is_before = is_before and name not in defined_by(node)
        if is_before or defined_by(node) & needed:
            try:
                exec(compile(ast.Module([node], []), path, "exec"), variables)
            except EOFError, SystemExit:
                has_waited = True
            except Exception as error:
                # After input(), a name may be one that the keyboard would have given.
                if is_alone and not (has_waited and isinstance(error, NameError)):
                    raise
    if name not in variables:
        raise NameError(f"there is no function {name}")
    return variables[name]
