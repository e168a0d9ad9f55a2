"""Imports point one way."""

import ast
import sys
from importlib.util import resolve_name

import pytest

from support import ROOT

BASE = {"errors", "bridge", "reference"}
MAY_IMPORT = {
    "bridge": {"errors", "bridge"},
    "reference": {"reference"},
    "verify": {*BASE, "verify"},
    "submissions": {*BASE, "submissions"},
    "book": {*BASE, "book", "thetalab"},
}


def imports(folder, top):
    for path in folder.glob("**/*.py"):
        package = ".".join(path.parent.relative_to(top).parts)
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{module}.{alias.name}" for alias in node.names)


def test_the_twin_needs_only_numpy_and_scipy():
    found = {name.split(".")[0] for name in imports(ROOT / "python", ROOT / "python")}
    assert found - sys.stdlib_module_names == {"numpy", "scipy", "thetalab"}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below(layer):
    names = imports(ROOT / "harness/thetalab_harness" / layer, ROOT / "harness")
    ours = {
        n.removeprefix("thetalab_harness.").split(".")[0]
        for n in names
        if n.startswith("thetalab")
    }
    assert layer in ours
    assert ours <= MAY_IMPORT[layer]
