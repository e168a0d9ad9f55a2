"""Inside the worker: make calls in Python."""

import dataclasses
import math
import os
import platform
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from .calls import MOST_ELEMENTS, SEPARATOR, Call, Problem, Reply, Script
from .drivers.harness_python import describe, open_no_windows
from .failures import read_failure
from .languages import Code
from .python_lines import LineMonitor
from .random_stream import STREAM, sharing_the_stream
from .source import Source
from .system import directed_rounding
from .values import Opaque, Value

source: Source
copy = Path("no copy yet")
namespace: dict[str, Any] = {}
own_path = list(sys.path)


def start(_: list[str]) -> str:
    sys.dont_write_bytecode = True
    np.set_printoptions(threshold=sys.maxsize)
    return platform.python_version()


def load(request: tuple[Source, Path]) -> bool | Problem:
    global source, copy
    for name, module in list(sys.modules.items()):
        places = [vars(module).get("__file__"), *getattr(module, "__path__", [])]
        if any(str(place).startswith(str(copy)) for place in places):
            del sys.modules[name]
    source, copy = request
    os.chdir(here := copy / source.inner)
    sys.argv, sys.path[:] = [""], [str(here), *own_path]
    if source.package:  # its neighbours were not copied, and can be read where they are
        sys.path[:] = [
            str(copy.parent),
            *own_path,
            str(here),
            str(source.folder.parent),
        ]
    sys.path[1:1] = [str(copy / place) for place in source.path_copies]
    open_no_windows(copy)
    namespace.clear()
    namespace.update(np=np, math=math)
    try:
        with sharing_the_stream(source.shared_stream):
            STREAM.restart(0)
            exec(source.setup, namespace)
    except BaseException as error:
        return dataclasses.replace(_problem(error), kind="load")
    return True


def run(calls: list[Call | Script]) -> list[Reply]:
    replies: list[Reply] = []
    monitor = LineMonitor(copy, lambda file: file.startswith(str(copy)))
    with (
        sharing_the_stream(source.shared_stream),
        monitor.watching(any(call.measured for call in calls)),
    ):
        for call in calls:
            start = time.thread_time()
            try:
                replies.append(reply_to(call, namespace))
            except BaseException as error:
                replies.append(
                    Reply(problem=_problem(error), singular=is_singular(error))
                )
            replies[-1].seconds = time.thread_time() - start
            replies[-1].ran, replies[-1].steps = monitor.take()
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close("all")
            with suppress(Exception):
                sys.stdout.flush()
            os.write(1, SEPARATOR.encode())
    return replies


def _problem(error: BaseException) -> Problem:
    return read_failure(describe(error), source.in_copy, source.original)


def is_singular(error: BaseException) -> bool:
    """Whether NumPy or SciPy refused a singular matrix."""
    return isinstance(error, np.linalg.LinAlgError) and "singular" in str(error).lower()


def _rounding_of(call: Call | Script) -> AbstractContextManager[None]:
    return directed_rounding(call.rounding) if call.rounding else nullcontext()


def reply_to(
    call: Call | Script, names: dict[str, Any], as_it_is: bool = False
) -> Reply:
    STREAM.restart(call.seed or 0)
    if isinstance(call, Script):
        return Reply([_variables(call)], random=STREAM.used, unshared=STREAM.unshared)

    # Each gets its own arguments, and a list or an array may come back changed.
    given = {
        name: eval(_compiled(value.python), names)
        if isinstance(value, Code)
        else _own_copy(value)
        for name, value in call.arguments.items()
    }
    before = {name: _contents(value) for name, value in given.items()}
    function = eval(_function(call.code, tuple(given)), names)
    with _rounding_of(call):
        result = function(*given.values())
    result = result if as_it_is else portable(result)
    changed = (name for name in before if _contents(given[name]) != before[name])
    return Reply(
        [result],
        changed=next(changed, ""),
        random=STREAM.used,
        unshared=STREAM.unshared,
    )


def _own_copy(value: Value) -> Value:
    if isinstance(value, np.ndarray):
        return value.copy("K")
    if isinstance(value, (list, dict)) or hasattr(value, "toarray"):
        return deepcopy(value)
    return value


def _contents(value: Value) -> Any:
    """Something that is equal before and after a call if the argument is unchanged."""
    if hasattr(value, "toarray"):  # a sparse matrix may reorder what it stores
        value = value.toarray()
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype, value.tobytes()
    if isinstance(value, dict):
        return {key: _contents(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return list(map(_contents, value))
    return repr(value) if isinstance(value, (int, float, complex, str)) else None


@lru_cache(maxsize=1000)
def _compiled(code: str) -> Any:
    return compile(code, "<call>", "eval")


@lru_cache(maxsize=1000)
def _function(code: str, arguments: tuple[str, ...]) -> Any:
    names = {name: f"harness_{k}" for k, name in enumerate(arguments)}
    return _compiled(f"lambda {', '.join(names.values())}: {code.format(**names)}")


def _variables(script: Script) -> dict[str, Value]:
    file = copy / script.file
    text = file.read_text(encoding="utf-8")
    if script.parameters:
        from .syntax import with_parameters

        text = with_parameters(text, "python", script)
    ours, main = sys.modules["__main__"], ModuleType("__main__")
    parts = [source.package, *source.inner.parts] if source.package else []
    main.__file__, main.__package__, sys.argv = str(file), ".".join(parts), [str(file)]
    try:
        sys.modules["__main__"] = main
        code = compile(text, file, "exec")
        with _rounding_of(script):
            exec(code, vars(main))
    except SystemExit as stop:
        if stop.code:
            raise
    finally:
        sys.modules["__main__"] = ours
    found = {name: v for name, v in vars(main).items() if not name.startswith("__")}
    # A function sees the variables as they are now, and a later loop may reuse one.
    vars(main).update(
        {name: found.get(f"initial_{name}") for name in script.parameters}
    )
    for name, points in script.probes.items():
        if callable(found.get(name)):
            found[name] = np.array([found[name](x) for x in points])
    return {
        name: Opaque("large or endless value")
        if isinstance(value, Iterator)
        or (isinstance(value, np.ndarray) and value.size > script.largest)
        else portable(value)
        for name, value in found.items()
    }


def portable(value: Any, depth: int = 0) -> Value:
    """As arrays, texts, lists, tuples and dicts, with none of the user's classes."""
    if value is None or isinstance(value, str):
        return None if value is None else str(value)
    if depth > 20 or isinstance(value, ModuleType) or callable(value):
        return Opaque("function" if callable(value) else type(value).__name__)
    if hasattr(value, "_asdict"):
        value = value._asdict()
    elif isinstance(value, SimpleNamespace) or dataclasses.is_dataclass(value):
        value = {
            name: getattr(value, name)
            for name in getattr(value, "__slots__", None) or vars(value)
        }
    elif hasattr(value, "toarray"):
        value = value.toarray()
    if isinstance(value, Mapping):
        return {str(key): portable(item, depth + 1) for key, item in value.items()}
    if isinstance(value, (list, tuple, range, Iterator)):
        items = [portable(item, depth + 1) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if hasattr(value, "__array__") or isinstance(value, (float, complex, bool)):
        masked = isinstance(value, np.ma.MaskedArray)
        array = np.array(np.where(value.mask, np.nan, value) if masked else value)
        if array.size > MOST_ELEMENTS:
            return Opaque("large value")
        if array.dtype.kind in "biufc":
            return array
        if array.dtype.kind in "OUS":
            return portable(array.tolist(), depth + 1)
    if isinstance(value, int) and 2**53 < abs(value) < (2**64 if value > 0 else 2**63):
        return np.array(value)  # as a float it would lose its last digits
    with suppress(TypeError, ValueError, OverflowError):
        return np.array(float(value))
    return Opaque(type(value).__name__)
