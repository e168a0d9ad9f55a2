"""Run a student's Python as lab_plan.json asks, and print events for trace.py.

This runs inside the sandbox, where nothing else of the harness exists.
"""

import ast
import builtins
import json
import marshal
import os
import site
import sys
import time
import warnings
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any

HERE = Path.cwd()
PLAN = json.loads((HERE / "lab_plan.json").read_text())
sys.path += [str(Path(__file__).parent), *PLAN["libraries"]]
np, harness, reports, chance = map(
    import_module, ("numpy", "harness_python", "lab_reports", "lab_chance")
)


def code_of(path: Path) -> Any:
    """With its probes, if it has any."""
    if (probed := path.with_name(f"{path.name}.probed")).exists():
        return marshal.loads(probed.read_bytes())
    return compile(path.read_text("utf-8"), path, "exec")


def new_module(name: str) -> dict[str, Any]:
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = sys.argv[0] = str(HERE / PLAN["scripts"][0])
    sys.stdout = reports.new_stdout()
    return vars(module)


def finish(failure: BaseException | None) -> None:
    text = (
        "harness:enough"
        if isinstance(failure, reports.Enough)
        else failure and harness.describe(failure)
    )
    reports.event(f"F{text or ''}")
    reports.OUT.flush()


def one_run(number: int, kind: str, work: float) -> tuple[bool, float]:
    """Whether it ran to its end, and the work that it did."""
    for name in HELPERS:
        sys.modules.pop(name, None)
    chance.begin(number, kind)
    lab = vars(builtins)["_lab"] = reports.Reports(PLAN, kind, work)
    variables, failure = new_module("__main__"), None
    reports.event(f"R{kind}")
    try:
        for script in PLAN["scripts"]:
            exec(
                CODE.get(script) or CODE.setdefault(script, code_of(HERE / script)),
                variables,
            )
    except BaseException as error:
        failure = error
    lab.muted = 0
    for place, function in list(lab.later.items()):
        lab.shown[place] = 0
        lab.try_now(place, function) if place not in PLAN["passed"] else None
    finish(failure)
    if not PLAN["cuts"] and (pyplot := sys.modules.get("matplotlib.pyplot")):
        pyplot.close("all")
    return not failure or isinstance(failure, SystemExit), work - lab.left


def lab() -> None:
    """As thetalab_lab.m."""
    roots, get_code = np.roots, SourceFileLoader.get_code

    def probed_code(loader: Any, name: str) -> Any:
        path = Path(loader.path)
        return code_of(path) if path.is_relative_to(HERE) else get_code(loader, name)

    vars(np)["roots"] = lambda p: vars(builtins)["_lab"].roots(roots, p)
    SourceFileLoader.get_code = probed_code  # type: ignore[method-assign,assignment]
    chance.take_over()
    spent, whole, number = 0.0, 0, 0
    while (
        not number
        or (spent < PLAN["work"] and number < PLAN["most_complete"])
        or (not whole and number < PLAN["tries"])
    ):
        number += 1
        ended, work = one_run(number, "complete", PLAN["endless"])
        spent, whole = spent + work + PLAN["work_of_a_run"], whole + ended
    for k in range(number + 1, PLAN["runs"] + 1):
        one_run(k, "short", PLAN["work_of_a_short_run"])
    for k, kind in enumerate(PLAN["steerings"], 1):
        one_run(k, kind, 4 * PLAN["work_of_a_short_run"])


def names(node: ast.AST, context: type) -> set[str]:
    named = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {each.id for each in named if isinstance(each.ctx, context)}


def used_by(node: ast.AST) -> set[str]:
    given = {each.arg for each in ast.walk(node) if isinstance(each, ast.arg)}
    return names(node, ast.Load) - names(node, ast.Store) - given


def defined_by(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {(each.asname or each.name).split(".")[0] for each in node.names}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    return names(node, ast.Store)


def load_ascent(variables: dict[str, Any]) -> Any:
    """A demonstration around the function is of no account, nor is the lab."""
    path, name = HERE / PLAN["scripts"][0], PLAN["function"]
    tree = ast.parse(path.read_text("utf-8"), path)
    own = next((n for n in ast.walk(tree) if getattr(n, "name", None) == name), None)

    needed = {name}
    for _ in range(3):  # what it uses, and what that uses
        for node in [*tree.body, own]:
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in needed:
                needed |= used_by(node)
    simple = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign)
    waited, before = False, PLAN["alone"]
    for node in [*tree.body, *([own] if own and own not in tree.body else [])]:
        before = before and node is not own
        if before or (isinstance(node, simple) and defined_by(node) & {*needed, "*"}):
            try:
                exec(compile(ast.Module([node], []), path, "exec"), variables)  # type: ignore[list-item]
            except EOFError, SystemExit:
                waited = True
            except NameError:
                if not waited:  # else it is what the keyboard would have given
                    raise
    if name not in variables:
        raise NameError(f"there is no function {name}")
    return variables[name]


def ascent() -> None:
    sys.setrecursionlimit(5000)  # the ascent may be recursive
    function = None
    for call in PLAN["calls"]:
        reports.event("Rcall")
        try:
            function = function or load_ascent(new_module("ascent"))
            x = eval(call, {PLAN["function"]: function, "np": np})
            extras = isinstance(x, tuple) or (
                isinstance(x, list) and any(map(np.ndim, x[1:]))
            )
            x = x[0] if extras and x else x
            plain = np.size(x) == 1 and np.asarray(x).dtype.kind in "fiu"
            size = f"{np.size(x)} numbers" if np.ndim(x) else f"a {type(x).__name__}"
            size = "None" if x is None else size
            reports.event(f"y{np.asarray(x, float).item() if plain else size}")
            finish(None)
        except BaseException as error:
            finish(error)


HELPERS = [path.stem for path in HERE.glob("*.py") if path.stem not in sys.modules]
CODE: dict[str, Any] = {}


def main() -> None:
    site.setquit()
    warnings.simplefilter("ignore")
    time.sleep = lambda *_: None
    vars(builtins).update(display=print)
    sys.modules.update(dict.fromkeys(("thetalab", "thetalab_harness")))  # type: ignore[arg-type]
    texts = b"".join(path.read_bytes() for path in HERE.glob("**/*.py"))
    if PLAN["cuts"] and not any(
        word in texts for word in (b"pylab", b"seaborn", b"pandas", b"pyplot import")
    ):
        import_module("lab_pictures").draw_nothing()
    else:
        harness.open_no_windows(HERE)
    sys.path.insert(0, str(HERE))
    (ascent if "calls" in PLAN else lab)()
    os._exit(0)  # without waiting for the student's threads


if __name__ == "__main__":
    main()
