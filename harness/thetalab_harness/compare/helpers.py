"""Tell a helper that cannot be found from a fault in the code that calls it."""

import re
from itertools import islice

from ..bridge.calls import Problem
from ..bridge.languages import SUFFIX, near
from .targets import Target


def missing_helper(target: Target, problem: Problem) -> str:
    """The name of the function or module that was not found, if that is the problem."""
    if target.language == "python":
        found = re.search(
            r"^(?:ModuleNotFound|Import)Error: .*?'([\w.]+)'", problem.message
        )
        return found[1] if found else ""
    found = re.search(r"'([\w.]+)' (?:undefined|not found)", problem.message)
    if not found:
        return ""
    # Octave has one message for an unknown function and for a variable with no value.
    return "" if found[1] in target.variables else found[1]


def hint_for_helper(target: Target, name: str) -> str:
    """How to make it known, with the folder if one nearby has it."""
    file, top = (
        name.split(".")[0] + SUFFIX[target.language],
        target.source.folder.parent,
    )
    for pattern in (file, f"*/{file}", f"*/*/{file}"):
        for found in islice(top.glob(pattern), 1):
            return f"There is a {near(found)}: give --path {near(found.parent)}"
    if target.language == "python":
        return "Install it, or name its folder with --path."
    return (
        "Name its folder with --path. If it is in an Octave package, the code must "
        "`pkg load` that."
    )
