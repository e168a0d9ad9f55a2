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
from .lab import F_POINTS, LAB, MOST_ELEMENTS, write_variant

NUMBERS = (int, float, complex, np.number, np.bool_, np.ndarray)

package = Path("no twin yet")
namespace: dict[str, Any] = {}


def start(_: str) -> str:
    # Loaded now, so that the twin's time-out is spent on the twin alone.
    import scipy.special  # noqa: F401

    sys.dont_write_bytecode = True
    os.environ["MPLBACKEND"] = "agg"
    return platform.python_version()


def load(folder: str) -> bool:
    """Import the package a statement at a time: a broken module spares the others."""
    global package
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(f"{package.resolve()}/"):
            del sys.modules[name]
    sys.path[:] = [entry for entry in sys.path if entry != str(package)]
    package = Path(folder).resolve()
    sys.path.append(str(package))  # as for a script that is run by its name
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
            outcomes.append(_outcome(_evaluate(call)))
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
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        for name in ("f", "f1"):
            if callable(script.get(name)):
                script[name] = np.array([script[name](x) for x in F_POINTS])
        return {
            name: value
            for name, value in script.items()
            if isinstance(value, NUMBERS) and np.size(value) <= MOST_ELEMENTS
        }

    arrays = {k: v.copy("K") for k, v in call.arguments.items() if np.ndim(v)}
    function = _compiled(call.code.python, tuple(call.arguments))
    result = function(*map(as_typed, (call.arguments | arrays).values()))
    for name, array in arrays.items():
        if array.tobytes() != call.arguments[name].tobytes():
            raise RuntimeError(f"the caller's array {name} was changed")
    return result


def _outcome(result: Any) -> Outcome:
    if hasattr(result, "_asdict"):
        result = result._asdict()
    outcome = Outcome()
    for name, value in (result if isinstance(result, dict) else {"": result}).items():
        if not isinstance(value, NUMBERS):
            outcome.odd_types[name] = type(value).__name__
        elif (dtype := np.asarray(value).dtype) not in (float, int):
            outcome.odd_types[name] = dtype.name
        try:
            numbers = np.asarray(value, complex)
        except (TypeError, ValueError):
            numbers = np.asarray(np.nan)
        outcome.values[name] = np.where(abs(numbers.imag) < 1e-6, numbers.real, np.nan)
    return outcome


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
