"""Take the functions out of an Octave file.

Octave cannot call a function that a script defines further down, as MATLAB can, nor
show the variables of a lab that is itself a function. Line numbers are kept.
"""

from typing import NamedTuple

from ..bridge.syntax import blank, octave_functions


class Function(NamedTuple):
    name: str
    text: str
    body: str  # without its first line and its `end`


def split_functions(text: str) -> tuple[str, list[Function]]:
    """The script that remains, and the functions."""
    script, functions = text, []
    for each in octave_functions(text):
        whole = text[each.start : each.end]
        body = blank(text[: each.body]) + text[each.body : each.body_end]
        lines_before = "\n" * text.count("\n", 0, each.start)
        functions.append(Function(each.name, f"{lines_before}{whole}\n", body))
        script = script[: each.start] + blank(whole) + script[each.end :]
    return script, functions
