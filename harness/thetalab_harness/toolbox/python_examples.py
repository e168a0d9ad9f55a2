"""Inside the worker: run Python examples, and note each call into the toolbox."""

import doctest
import inspect
import os
import pickle
import runpy
import sys
import unittest
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np

from ..bridge.drivers.harness_python import open_no_windows
from ..bridge.python_lines import monitored
from ..bridge.values import Sparse, Value
from .help_examples import python_examples

ALWAYS_KEPT = 300  # calls of a function in one example; of the later ones, ever fewer
MOST_BYTES = 8_000_000  # in the arguments of one call


class Listener:
    """Appends each new call to its function's file."""

    def __init__(self, functions: Sequence[Mapping[str, Any]]) -> None:
        # By name alone, as an example may import any copy of the package.
        self.functions = {(each["file"], each["name"]): each for each in functions}
        self.names = {name for _, name in self.functions}
        self.calls, self.seen = Counter[str](), set[int]()
        self.kinds = set[str]()

    def __call__(self, code: CodeType, _: int) -> object:
        function = self.functions.get(
            (os.path.basename(code.co_filename), code.co_qualname)
        )
        if not function or function["line"] != code.co_firstlineno:
            return sys.monitoring.DISABLE
        self._note(function["spool"], *_arguments_of(sys._getframe(1)))
        return None

    def _note(self, file: str, values: list[Any], defaults: list[Any]) -> None:
        self.calls[file] += 1
        count, kind = self.calls[file], f"{file} {[type(v).__name__ for v in values]}"
        if (
            count > ALWAYS_KEPT
            and count % 2 ** (count // 30).bit_length()
            and kind in self.kinds
        ):
            return
        self.kinds.add(kind)
        try:
            record = pickle.dumps((_plain(values), _plain_if_possible(defaults)))
        except TypeError, RecursionError:
            record = pickle.dumps(None)  # it tells that a call could not be kept
        if len(record) <= MOST_BYTES and hash((file, record)) not in self.seen:
            self.seen.add(hash((file, record)))
            with open(file, "ab") as spool:
                spool.write(record)


def _arguments_of(frame: FrameType) -> tuple[list[Any], list[Any]]:
    """The positional arguments that were given, and the defaults of the others."""
    code, variables = frame.f_code, frame.f_locals
    values = [variables.get(name) for name in code.co_varnames[: code.co_argcount]]
    if code.co_flags & inspect.CO_VARARGS:
        more = variables.get(
            code.co_varnames[code.co_argcount + code.co_kwonlyargcount]
        )
        if more:
            return [*values, *more], []
    function = inspect.unwrap(frame.f_globals.get(code.co_name) or print)
    given = len(values)
    for default in reversed(getattr(function, "__defaults__", None) or ()):
        if not given or values[given - 1] is not default:
            break
        given -= 1
    return values[:given], values[given:]


def _plain(value: Any) -> Value:
    """A value of the kinds that Octave can take too. Others raise TypeError."""
    if value is None or type(value) in (bool, float, complex, str):
        return value
    if type(value) is int and abs(value) < 2**63:
        return value
    if type(value) in (list, tuple, range):
        return [_plain(item) for item in value]
    if type(value) is dict and all(
        isinstance(k, str) and k.isidentifier() for k in value
    ):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "toarray"):
        return (value.toarray() + 0.0).view(Sparse)
    is_numpy = isinstance(value, (np.ndarray, np.generic)) and not np.ma.isMaskedArray(
        value
    )
    if is_numpy and value.dtype.char in "?bBhHiIlLqQfdFD":
        return np.array(value)
    raise TypeError


def _plain_if_possible(defaults: list[Any]) -> list[Value]:
    kept = []
    with suppress(TypeError):
        for value in defaults:
            kept.append(_plain(value))
    return kept


@contextmanager
def _listening(
    functions: Sequence[Mapping[str, Any]], roots: Sequence[str]
) -> Iterator[Listener]:
    """The toolbox can be imported meanwhile. The worker forgets it afterwards."""
    path, modules, folder = list(sys.path), set(sys.modules), os.getcwd()
    sys.path[:0] = roots
    try:
        with (
            open(os.devnull, "w") as nowhere,
            redirect_stdout(nowhere),
            monitored(
                {sys.monitoring.events.PY_START: (listener := Listener(functions))}
            ),
        ):
            yield listener
    finally:
        sys.path[:] = path
        os.chdir(folder)
        own = {each["module"].partition(".")[0] for each in functions}
        for name in set(sys.modules) - modules:
            file = str(getattr(sys.modules[name], "__file__", None) or "site-packages")
            is_library = "site-packages" in file or file.startswith(sys.base_prefix)
            if name.partition(".")[0] in own or not (
                is_library or name.startswith("thetalab_harness")
            ):
                del sys.modules[name]


def run_help(
    module_name: str, functions: Sequence[Mapping[str, Any]], roots: Sequence[str]
) -> None:
    """Run the doctests of a module, and the examples in its other docstrings."""
    with _listening(functions, roots) as listener:
        open_no_windows(Path.cwd())
        module = import_module(module_name)
        package = sys.modules[module_name.partition(".")[0]]
        usual = {"np": np, package.__name__: package} | vars(module)
        for test in doctest.DocTestFinder().find(module):
            examples = [
                e.source for e in test.examples if not e.options.get(doctest.SKIP)
            ]
            _run_statements(examples, dict(usual))
        for each in (f for f in functions if f["module"] == module_name):
            function = getattr(module, each["name"], None)
            if function and ">>>" not in (text := inspect.getdoc(function) or ""):
                names, before = dict(usual), listener.calls[each["spool"]]
                _run_statements(python_examples(text, listener.names), names)
                if listener.calls[each["spool"]] == before:
                    _call_by_names(
                        function,
                        {k: v for k, v in names.items() if v is not usual.get(k)},
                    )


def _run_statements(statements: Sequence[str], names: dict[str, Any]) -> None:
    for statement in statements:
        with suppress(Exception, SystemExit):
            exec(statement, names)


def _call_by_names(function: Callable[..., Any], variables: Mapping[str, Any]) -> None:
    """Some help only sets variables that have the names of the arguments."""
    with suppress(Exception):
        parameters = inspect.signature(function).parameters
        if given := {name: variables[name] for name in parameters if name in variables}:
            function(**given)


def run_file(
    name: str,
    is_test: bool,
    functions: Sequence[Mapping[str, Any]],
    roots: Sequence[str],
) -> None:
    """Run a script, or the tests in a file, from the working directory."""
    with _listening(functions, roots):
        if not is_test:
            with suppress(SystemExit):
                runpy.run_path(name, run_name="__main__")
        elif find_spec("pytest"):
            import pytest

            pytest.main(
                [
                    name,
                    "-q",
                    "-c",
                    os.devnull,
                    "--rootdir=.",
                    "--capture=sys",
                    "-p",
                    "no:cacheprovider",
                    "--disable-plugin-autoload",
                ]
            )
        else:
            _run_tests_without_pytest(runpy.run_path(name))


def _run_tests_without_pytest(names: Mapping[str, Any]) -> None:
    for name, test in names.items():
        if isinstance(test, type) and issubclass(test, unittest.TestCase):
            unittest.defaultTestLoader.loadTestsFromTestCase(test).run(
                unittest.TestResult()
            )
        elif name.startswith("test") and callable(test):
            with suppress(Exception):
                test()
