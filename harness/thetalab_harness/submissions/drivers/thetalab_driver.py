"""Run a student's Python file, and print the records that records.py reads.

This runs inside the sandbox, where nothing else of the harness exists.
"""

import os
import random
import runpy
import site
import sys
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

Variables = dict[str, Any]

HERE = Path.cwd()
harness = SimpleNamespace(
    **runpy.run_path(str(Path(__file__).with_name("harness_python.py")))
)
OUT = sys.stdout  # records go here, whatever the student does to sys.stdout


def record(variables: Variables, failure: BaseException | None = None) -> None:
    text = "".join(
        f"{name}={describe(v)} " for name, v in variables.items() if name.isidentifier()
    )
    if failure:
        text += f"\x1f{harness.describe(failure)}"
    with suppress(Exception):
        sys.stdout.flush()
    print(f"\x1e{text}\x1e", end="", file=OUT, flush=True)


def plain(name: str) -> str:
    return name.lower().replace("_", "")


def describe(value: Any) -> str:
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    size = len(value) if isinstance(value, (list, tuple)) else getattr(value, "size", 1)
    if isinstance(size, int) and size != 1:
        return f"{size}_numbers"
    try:
        if not isinstance(value, str):
            return str(complex(value.item() if hasattr(value, "item") else value))
    except (TypeError, ValueError, OverflowError):
        pass
    return "None" if value is None else f"a_{type(value).__name__}"


def execute(file: str, variables: Variables) -> BaseException | None:
    # A stream of its own, which it may wrap or close. Held here, or it would close.
    sys.stdout = variables["_stdout"] = open(1, "w", closefd=False)  # noqa: SIM115
    variables["__file__"] = sys.argv[0] = str(HERE / file)
    try:
        exec(compile((HERE / file).read_text("utf-8"), HERE / file, "exec"), variables)
    except BaseException as failure:
        return failure
    return None


def ascent() -> None:
    import numpy as np

    sys.setrecursionlimit(5000)  # the ascent may be recursive
    calls = Path("thetalab_calls.txt").read_text().splitlines()
    module = sys.modules["mygradientascent"] = type(sys)("mygradientascent")
    failure = execute("mygradientascent.py", vars(module))

    # Once the function is defined, what a demonstration does is of no account.
    found = [v for k, v in vars(module).items() if plain(k) == module.__name__]
    if not found:
        record({}, failure or NameError("there is no function mygradientascent"))
        return
    for call in calls:
        try:
            x = eval(call, {"mygradientascent": found[0], "np": np})
            extras = isinstance(x, tuple) or (
                isinstance(x, list) and any(map(np.ndim, x[1:]))
            )
            record({"x": x[0] if extras and x else x})
        except BaseException as error:
            record({}, error)


def lab(most: float, enough: float, soon: float, latest: float) -> None:
    """As thetalab_lab.m."""
    import numpy as np

    inner: Variables = {}

    def keep_locals(frame: Any, event: str, _: Any) -> None:
        """A lab inside main() has its variables there. The outermost call wins."""
        if event == "return" and frame.f_code.co_filename == sys.argv[0]:
            inner.update(frame.f_locals)

    helpers = [path.stem for path in HERE.glob("*.py") if path.stem not in sys.modules]
    start, watching = time.monotonic(), True
    for k in range(1, int(most) + 1):
        random.seed(k)
        np.random.seed(k)
        inner.clear()
        for name in helpers:
            sys.modules.pop(name, None)
        module = sys.modules["__main__"] = type(sys)("__main__")
        sys.setprofile(keep_locals if watching else None)
        failure = execute("lab.py", vars(module))
        sys.setprofile(None)
        watching = "n1" not in map(plain, vars(module))
        record((inner if watching else {}) | vars(module), failure)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")

        spent = time.monotonic() - start
        broken = failure and not isinstance(failure, (SystemExit, EOFError))
        if broken or spent > latest or (spent > soon and k >= enough):
            return


def main() -> None:
    libraries, exercise, *numbers = sys.argv[1:]
    del sys.argv[1:]
    sys.path += libraries.split(os.pathsep)
    site.setquit()
    import numpy  # noqa: F401  (before a student's file can take its name)

    time.sleep = lambda *_: None
    harness.open_no_windows(HERE)
    sys.path.insert(0, str(HERE))
    if exercise == "lab":
        lab(*map(float, numbers))
    else:
        ascent()
    os._exit(0)  # without waiting for the student's threads


if __name__ == "__main__":
    main()
