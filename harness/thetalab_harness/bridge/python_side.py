"""Inside the worker: run calls on a copy of the Python twin."""

import ast
import os
import platform
import sys
import traceback
from functools import cache
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any

import numpy as np

from .calls import SEPARATOR, Call, Frame, Outcome, Problem, as_typed
from .lab import F_POINTS, LAB, PARAMETERS, RESULTS, write_variant

package = Path()
namespace: dict[str, Any] = {}


def start(_: str) -> str:
    # Loaded now, so that the twin's time-out is spent on the twin alone.
    import scipy.special  # noqa: F401

    sys.dont_write_bytecode = True
    return platform.python_version()


def load(folder: str) -> bool:
    """Import the package a statement at a time: a broken module spares the others."""
    global package
    package = Path(folder).resolve()
    for name in [name for name in sys.modules if name.partition(".")[0] == "thetalab"]:
        del sys.modules[name]
    spec = ModuleSpec("thetalab", None, is_package=True)
    spec.submodule_search_locations = [str(package)]
    module = sys.modules["thetalab"] = module_from_spec(spec)

    init = module.__file__ = str(package / "__init__.py")
    failures: list[BaseException] = []
    try:
        statements = ast.parse(Path(init).read_bytes(), init).body
    except SyntaxError as error:
        statements, failures = [], [error]
    for statement in statements:
        try:
            exec(compile(ast.Module([statement], []), init, "exec"), vars(module))
        except BaseException as error:
            failures.append(error)
            for alias in getattr(statement, "names", []):
                setattr(module, alias.asname or alias.name, _raising(error))

    namespace.clear()
    namespace.update(vars(module), np=np, _failures=failures, _imports=_imports)
    return True


def _imports() -> float:
    """Fail as `from thetalab import *` would."""
    if failures := namespace["_failures"]:
        raise failures[0]
    exec("from thetalab import *", {})
    return 1.0


def _raising(error: BaseException) -> Any:
    origin = error.__traceback__

    def broken(*_: Any) -> None:
        raise error.with_traceback(origin)

    return broken


def run(calls: list[Call]) -> list[Outcome]:
    outcomes = []
    for call in calls:
        try:
            outcomes.append(Outcome(_fields(_evaluate(call))))
        except BaseException as error:
            outcomes.append(Outcome(problem=_problem(error)))
        sys.stdout.flush()
        os.write(1, SEPARATOR.encode())
    return outcomes


@cache
def _compiled(code: str, names: tuple[str, ...]) -> Any:
    body = code.format(**{name: name for name in names})
    return eval(f"lambda {', '.join(names)}: {body}", namespace)


def _evaluate(call: Call) -> Any:
    if call.code == LAB:
        copy = package / "lab_copy.py"
        write_variant(package / "lab.py", call.arguments, "python", copy)
        script: dict[str, Any] = {"__name__": "__main__", "__package__": "thetalab"}
        script["__file__"] = str(copy)
        exec(compile(copy.read_bytes(), copy, "exec"), script)
        found = {k: v for k, v in script.items() if k in PARAMETERS + RESULTS}
        if callable(f := script.get("f")):
            found["f"] = f(F_POINTS[1]) - f(F_POINTS[0])
        return found

    arrays = {k: v.copy() for k, v in call.arguments.items() if np.ndim(v)}
    function = _compiled(call.code.python, tuple(call.arguments))
    result = function(*map(as_typed, (call.arguments | arrays).values()))
    for name, array in arrays.items():
        if array.tobytes() != call.arguments[name].tobytes():
            raise RuntimeError(f"the caller's array {name} was changed")
    return result


def _fields(result: Any) -> dict[str, Any]:
    if hasattr(result, "_asdict"):
        result = result._asdict()
    fields = result if isinstance(result, dict) else {"": result}
    return {name: _doubles(value) for name, value in fields.items()}


def _doubles(value: Any) -> Any:
    if not isinstance(value, (int, float, np.generic, np.ndarray)):
        return type(value).__name__
    array = np.asarray(value)
    return array.astype(float) if array.dtype in (float, int) else array.dtype.name


def _problem(error: BaseException) -> Problem:
    stack = traceback.extract_tb(error.__traceback__)
    # A name is missing because the import that should have brought it failed.
    if isinstance(error, NameError) and len(stack) <= 3 and namespace["_failures"]:
        error = namespace["_failures"][0]
        stack = traceback.extract_tb(error.__traceback__)

    places = [(frame.filename, frame.lineno) for frame in stack]
    message = str(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        message = error.msg
    elif isinstance(error, SystemExit):
        message = "exit() was called"
    elif isinstance(error, EOFError):
        message = "input() waits for the keyboard"
    frames = [
        Frame(
            str(Path(file).relative_to(package)).replace("lab_copy", "lab"), line or 1
        )
        for file, line in reversed(places)
        if Path(file).is_relative_to(package)
    ]
    message = message.replace(f"{package}/", "")
    return Problem("error", message, type(error).__name__, tuple(frames))
