"""The statements of Python code, each with the lines that show that it ran."""

import ast
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path

from .lines import Routine, Step

JUMPS = (ast.Break, ast.Continue, ast.Pass)  # Python may make no code of their own
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def python_routines(
    text: str, name: str, file: Path, is_script: bool, outside: int = 0
) -> list[Routine]:
    """The routines of the file that replies know by this name.

    The top level counts only in a script. A function that encloses the line `outside`,
    such as the test in which a port is defined, is left out.
    """
    try:
        tree = ast.parse(text)
    except SyntaxError, ValueError:
        return []
    routines = [Routine("", file, list(_steps(tree.body, name)))] if is_script else []
    for node in ast.walk(tree):
        if isinstance(node, FUNCTIONS) and not node.lineno < outside <= (
            node.end_lineno or 0
        ):
            routines.append(Routine(node.name, file, list(_steps(node.body, name))))
    return routines


def _steps(
    statements: Sequence[ast.stmt], name: str, condition: int = 0
) -> Iterator[Step]:
    """`condition` is the last line of the test, if these are the body of an `if`."""
    for k, statement in enumerate(statements):
        if isinstance(statement, (*FUNCTIONS, ast.ClassDef)) or _does_nothing(
            statement
        ):
            continue
        branches = _branches(statement)
        if not isinstance(statement, (ast.Try, ast.TryStar)):
            last = branches[0][0].lineno - 1 if branches else statement.end_lineno or 0
            lines = range(statement.lineno, max(last, statement.lineno) + 1)
            names = {
                getattr(node, "id", None) or getattr(node, "attr", "")
                for node in ast.walk(statement)
                if getattr(node, "lineno", 0) in lines
            }
            marks: frozenset[Hashable] = frozenset((name, line) for line in lines)
            if statement.end_lineno == condition and not isinstance(
                statements[0], JUMPS
            ):
                # It shares the line of its test, so only the branch shows that it ran.
                columns = range(
                    statements[0].col_offset, statements[0].end_col_offset or 0
                )
                marks = frozenset((name, condition, column) for column in columns)
            yield Step(
                statement.lineno, marks, frozenset(names), _only_raises(statements[k:])
            )
        for branch in branches:
            if isinstance(statement, ast.If) and branch is statement.body:
                yield from _steps(branch, name, statement.test.end_lineno or 0)
            else:
                yield from _steps(branch, name)


def _branches(statement: ast.stmt) -> list[list[ast.stmt]]:
    parts = [*getattr(statement, "handlers", []), *getattr(statement, "cases", [])]
    branches = [getattr(statement, "body", []), *(part.body for part in parts)]
    branches += [getattr(statement, field, []) for field in ("orelse", "finalbody")]
    return [branch for branch in branches if branch]


def _does_nothing(statement: ast.stmt) -> bool:
    """True for a docstring or a declaration, of which Python makes no code."""
    match statement:
        case ast.Global() | ast.Nonlocal() | ast.Pass() | ast.AnnAssign(value=None):
            return True
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _only_raises(statements: Sequence[ast.stmt]) -> bool:
    """True if these statements lead to an error, with no branch or loop before it."""
    for statement in statements:
        match statement:
            case ast.Raise() | ast.Assert(test=ast.Constant(value=False)):
                return True
        if _branches(statement) or isinstance(statement, ast.Return):
            return False
    return False
