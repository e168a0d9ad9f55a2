"""Take the functions out of an Octave file.

Octave cannot call a function that a script defines further down, as MATLAB can, nor
show the variables of a lab that is itself a function. Line numbers are kept.
"""

import re
from typing import NamedTuple

from ..bridge.outline import PROSE

OPENERS = {
    "function",
    "if",
    "for",
    "parfor",
    "while",
    "switch",
    "try",
    "do",
    "unwind_protect",
}
CLOSER = re.compile(
    r"until|end(function|if|for|parfor|while|switch|_try_catch|_unwind_protect)?"
)
IGNORED = re.compile(
    rf"(?m:^\s*[%#]\{{\s*$[\s\S]*?^\s*[%#]\}}\s*$)|\.\.\..*|{PROSE['octave'].pattern}"
)
HEADER = re.compile(r"function\s*(?:(?:\[[^\]]*\]|\w+)\s*=\s*)?(\w+)[ \t]*(\([^)]*\))?")


class Function(NamedTuple):
    name: str
    text: str
    body: str  # without its first line and its `end`
    takes_arguments: bool


def code_only(text: str) -> str:
    return IGNORED.sub(lambda match: _blank(match[0]), text)


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def split_functions(text: str) -> tuple[str, list[Function]]:
    """The script that remains, and the functions. Unbalanced text is left whole."""
    code = code_only(text)
    script, functions = text, []
    for start, body_end, end in _spans(code, closed=True) or _spans(code, closed=False):
        if not (header := HEADER.match(code, start)):
            return text, []
        lines_before = "\n" * text.count("\n", 0, start)
        body = _blank(text[: header.end()]) + text[header.end() : body_end]
        takes_arguments = bool(re.search(r"\w", header[2] or ""))
        functions.append(
            Function(
                header[1], lines_before + text[start:end] + "\n", body, takes_arguments
            )
        )
        script = script[:start] + _blank(text[start:end]) + script[end:]
    return script, functions


def _spans(code: str, closed: bool) -> list[tuple[int, int, int]]:
    """Each function's start, end of body and end, if all are `closed`, or none."""
    spans, starts, brackets = [], [], 0
    blocks: list[re.Match[str]] = []
    for token in re.finditer(r"(?<![\w.])[a-z_]+\b|[][(){}]", code):
        brackets += (token[0] in "([{") - (token[0] in ")]}")
        if brackets:  # `end` is an index here
            continue
        if token[0] == "function" and not closed:
            starts.append(token.start())
        elif token[0] in OPENERS:
            blocks.append(token)
        elif CLOSER.fullmatch(token[0]):
            if not blocks:
                return []
            if (opener := blocks.pop())[0] == "function" and not blocks:
                spans.append((opener.start(), token.start(), token.end()))
    ends = [*starts[1:], len(code)]
    spans += [(start, end, end) for start, end in zip(starts, ends, strict=False)]
    return [] if blocks else spans
