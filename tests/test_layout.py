"""Imports point one way."""

import ast
import re
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

import thetalab
from support import ROOT

# A folder imports only from those below it. The explorations call the Python twin.
LAYERS = [
    "cli",
    "review",
    "course",
    "submissions",
    "book",
    "explore",
    "thetalab",
    "coin",
    "toolbox",
    "recording",
    "compare",
    "engine",
    "inputs",
    "probes",
    "verify",
    "bridge",
    "errors",
]
HARNESS = ROOT / "harness/thetalab_harness"


def imports_of(path, top):
    """All of them, also those within functions and those for type checking."""
    package = ".".join(path.parent.relative_to(top).parts)
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports(folder, top):
    return (name for path in folder.glob("**/*.py") for name in imports_of(path, top))


@pytest.mark.parametrize("top", ["harness", "python"])
def test_there_is_no_cycle_of_imports(top):
    files = {
        ".".join(path.relative_to(ROOT / top).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in (ROOT / top).glob("**/*.py")
    }
    graph = {
        module: {
            name if name in files else name.rpartition(".")[0]
            for name in imports_of(path, ROOT / top)
        }
        & files.keys()
        for module, path in files.items()
    }
    assert any(graph.values())
    TopologicalSorter(graph).prepare()  # raises CycleError, which names the modules


def test_the_twin_needs_only_numpy_and_scipy():
    found = {name.split(".")[0] for name in imports(ROOT / "python", ROOT / "python")}
    assert found - sys.stdlib_module_names == {
        "numpy",
        "scipy",
        "thetalab",
        "mygradientascent",
    }


@pytest.mark.parametrize(
    "layer", [p.parent.name for p in HARNESS.glob("*/__init__.py")]
)
def test_a_layer_imports_only_those_below(layer):
    names = imports(HARNESS / layer, ROOT / "harness")
    ours = {
        n.removeprefix("thetalab_harness.").split(".")[0]
        for n in names
        if n.startswith("thetalab")
    }
    assert layer in ours
    assert ours <= set(LAYERS[LAYERS.index(layer) :])


@pytest.mark.parametrize(
    "layer", ["review", "course", "submissions", *LAYERS[LAYERS.index("toolbox") : -1]]
)
def test_the_engine_names_nothing_of_this_lab(layer):
    """`thetalab` is also the command's name, and that of its cache folder.

    `lab` is also a usual name of a folder, and `mu` a parameter of `random.gauss`.
    """
    words = {
        *thetalab.__all__,
        "thetalab",
        "lab",
        "coin",
        "N0",
        "N1",
        "gamma",
        "mu",
        "theta_true",
        "theta_ML",
        "theta_MAP",
    }
    command = r"thetalab (install-octave|compare|grade|review)|(this|newer) thetalab|try\|lab\|tp|lab\|project|mu(: float| \+ sigma)|user_cache_path\(.thetalab.\)|thetalab-install-complete"
    assert not [n for n in imports(HARNESS / layer, ROOT / "harness") if ".coin." in n]
    files = (HARNESS / layer).glob("**/*")
    for path in (each for each in files if each.suffix in (".py", ".m", ".txt")):
        text = re.sub(command, "", path.read_text())
        assert not words & set(re.findall(r"\w+", text)), path
        assert not re.search(r"thetalab_(?!harness)", text), path
