"""Run each request that comes on stdin. worker.py describes the messages.

This runs inside the sandbox, where nothing else of the harness exists. The arguments
of the command are the folders of the installed libraries.
"""

import builtins
import marshal
import math
import os
import site
import sys
import time
import warnings
from functools import cache
from importlib import import_module, invalidate_caches
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any

sys.path += [str(Path(__file__).parent), *sys.argv[1:]]
np = import_module("numpy")
describe = import_module("harness_python").describe
send = import_module("grader_messages").send
chance = import_module("grader_random")
shell = import_module("grader_jupyter").Shell()

REQUIRED, REPEATED = 1, 2  # as in runs.py
IMPORTED: list[str] = []  # the program's own modules


class Stop(BaseException):
    """Ends a run that has shown all that was wanted, or has used up its steps."""


class Run:
    """One run of a script. The statements that were added to it call these methods."""

    def __init__(
        self, wanted: dict[int, int], settings: dict[int, Any], left: int, most: int
    ) -> None:
        self.wanted, self.settings = dict(wanted), settings
        self.left, self.most = left, most
        self.functions: dict[int, Any] = {}

    def step(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise Stop

    def note(self, spot: int, *found: Any) -> Any:
        """As grader_note.m."""
        if spot in self.settings:
            found = (in_form_of(found[0] if found else 0, self.settings[spot]),)
        if found:
            send("value", spot, found[0], self.left, self.most)
            if callable(found[0]):
                self.functions[spot] = found[0]
        else:
            send("failed", spot, 0, self.left)
        if self.wanted[spot] != REPEATED:
            del self.wanted[spot]
        if REQUIRED not in self.wanted.values():
            raise Stop
        return found[0]

    def seen(self, spot: int, value: Any) -> Any:
        if spot in self.wanted:
            self.note(spot, value)
        return value

    def failed(self, error: Exception, is_harmless: bool) -> None:
        send("error", int(is_harmless), describe(error))


def in_form_of(old: Any, new: Any) -> Any:
    """Code may depend on a list being one, or on one value for each experiment."""
    if isinstance(old, (list, np.ndarray)) and np.size(old) > 1 and np.isscalar(new):
        new = np.full(np.shape(old), new)
    if isinstance(new, np.ndarray):
        return new.tolist() if isinstance(old, list) else new.copy()
    return new


@cache
def code_of(path: Path) -> Any:
    """The compiled file, with our statements in it if it has any."""
    if (probed := path.with_name(f"{path.name}.probed")).exists():
        return marshal.loads(probed.read_bytes())
    return compile(path.read_text("utf-8"), path, "exec")


def new_module(name: str, file: str) -> dict[str, Any]:
    """The variables of an empty module for this file."""
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = os.path.join(sys.path[0], file)
    # The run before may have closed its own.
    stdout = open(1, "w", closefd=False)  # noqa: SIM115
    vars(sys).update(stdout=stdout, __stdout__=stdout)
    sys.argv, shell.variables = [module.__file__], vars(module)
    return vars(module)


def cd(folder: str) -> None:
    """Turn to the program in this folder."""
    forget_helpers()
    os.chdir(folder)
    sys.path[0] = os.getcwd()
    invalidate_caches()


def forget_helpers() -> None:
    """Make the next import of each of the program's files run it again."""
    while IMPORTED:
        sys.modules.pop(IMPORTED.pop(), None)


def get_code(loader: Any, name: str, usual: Any = SourceFileLoader.get_code) -> Any:
    """How Python's importer gets a file's code."""
    if not loader.path.startswith(sys.path[0] + os.sep):
        return usual(loader, name)
    IMPORTED.append(name)
    return code_of(Path(loader.path))


def make_calls(function: Any, calls: list[Any]) -> None:
    """As grader_calls.m."""
    for arguments in calls:
        try:
            result = function(*arguments)
            if isinstance(result, list) and len({np.ndim(x) > 0 for x in result}) > 1:
                result = tuple(result)  # a result, and its history
            send("output", 0, result)
        except BaseException as error:
            send("error", 0, describe(error))


def grader_calls(file: str, name: str, is_alone: bool, calls: list[Any]) -> None:
    """Call a function of a file with each list of arguments."""
    load = import_module("grader_functions").load_function
    chance.begin(0, False)
    try:
        function = load(Path(file).absolute(), name, is_alone, new_module("work", file))
    except BaseException as error:
        for _ in calls:
            send("error", 0, describe(error))
    else:
        make_calls(function, calls)


def grader_runs(
    scripts: list[str],
    wanted: dict[int, int],
    limit: int,
    most: int,
    probes: list[Any],
    jobs: list[Any],
) -> None:
    """As grader_runs.m."""
    paths = [Path(script).absolute() for script in scripts]
    for seed, count, is_widened, spots, values in jobs:
        chance.begin(seed, is_widened)
        for _ in range(count):
            run = Run(wanted, dict(zip(spots, values, strict=True)), limit, most)
            vars(builtins)["_grader"] = run
            forget_helpers()
            variables = new_module("__main__", scripts[0])
            try:
                for path in paths:
                    exec(code_of(path), variables)
            except Stop, SystemExit:
                pass
            except BaseException as error:
                send("error", 0, describe(error))
            for spot, calls in probes:
                run.wanted, run.left = {}, 100_000
                if spot in run.functions:
                    send("calls", spot, 0)
                    make_calls(run.functions[spot], calls)
            send("end", 0, 0.0)


def main() -> None:
    """Prepare this process for other people's code, and serve the requests."""
    requests = os.fdopen(os.dup(0), "rb")
    for descriptor in (0, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    site.setquit()
    sys.setrecursionlimit(5000)
    warnings.simplefilter("ignore")
    time.sleep = lambda *_: None
    vars(builtins).update(display=print, get_ipython=lambda: shell)
    SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]
    import_module("grader_plots").draw_nothing()
    chance.take_over()
    for name in os.environ.pop("BLOCKED_MODULES", "").split():
        sys.modules[name] = None  # type: ignore[assignment]
    sys.path.insert(0, os.getcwd())

    names = globals() | {"math": math}
    while header := requests.read(10):
        request = requests.read(int(header)).decode()
        if "scipy.sparse." in request:
            names["scipy"] = __import__("scipy.sparse")
        exec(request, names)
        send("done", 0, 0.0)
    os._exit(0)  # without waiting for the student's threads


if __name__ == "__main__":
    main()
