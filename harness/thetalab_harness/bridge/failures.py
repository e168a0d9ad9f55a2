"""Read an error, as the drivers of both languages describe it."""

import re
from collections.abc import Callable
from pathlib import Path

from .calls import Problem
from .languages import Place

KINDS = {"harness:stop": "stop", "harness:exit": "stop"}
CANNOT_LOAD = ("SyntaxError", "IndentationError", "TabError", "ModuleNotFoundError")


def read_failure(
    description: str, copy: str, original: Callable[[Path], Path]
) -> Problem:
    """`copy` is a pattern for the folder that was run in place of the user's own.

    `original` gives the user's file for a path within that folder.
    """
    description = re.sub(r"harness_variant\d+_", "", description)
    identifier, stack, message = [*description.split("\x1f", 2), "", ""][:3]
    file = rf"{copy}[/\\]([^\n]+?\.(?:m|py))\b"

    # Octave's parse error names its place in the message, and not in the stack.
    near = re.findall(rf"near line (\d+).*? file .*?{file}", message)
    called = [(line, name) for name, line in re.findall(rf"{file}:(\d{{1,9}})", stack)]
    places = tuple(
        Place(original(Path(name)), int(line)) for line, name in near + called
    )
    if near:
        # The cause follows the place in Octave 7, and comes before it in Octave 10.
        cause = re.sub(r"(parse error )?near line \d+.*", "", message.split(">>>")[0])
        message = f"parse error: {cause}"
    message = re.sub(
        rf"(?<![\w/])(?:/|[A-Za-z]:[/\\])[^\n]*?{file}", r"\1", message[:2000]
    )
    message = re.sub(r" near line \d+, column \d+", "", message)
    kind = (
        "load" if near or identifier in CANNOT_LOAD else KINDS.get(identifier, "error")
    )
    return Problem(kind, " ".join(message.split())[:300], identifier, places)  # type: ignore[arg-type]
