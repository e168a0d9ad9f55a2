"""Small changes to a twin's source: an operator, a constant or a comparison."""

import re
from pathlib import Path
from typing import NamedTuple

from thetalab_harness.bridge.languages import read_source
from thetalab_harness.bridge.syntax import without_comments

SWAPS = {
    "+": ["-"],
    "-": ["+"],
    "*": ["/"],
    "/": ["*"],
    ".*": ["./", "*"],
    "./": [".*", "/"],
    "^": ["*"],
    ".^": [".*", "^"],
    "**": ["*"],
    "<": ["<=", ">"],
    "<=": ["<", ">="],
    ">": [">=", "<"],
    ">=": [">", "<="],
    "!=": ["=="],
    "~=": ["=="],
    "&": ["|"],
    "|": ["&"],
    "&&": ["||"],
    "||": ["&&"],
    "and": ["or"],
    "or": ["and"],
    "min": ["max"],
    "max": ["min"],
    "minimum": ["maximum"],
    "maximum": ["minimum"],
    "~": [""],
    "not": [""],
}
NOT_EQUAL = {"octave": "~=", "python": "!="}
TOKEN = re.compile(
    r"(?P<number>\b\d+(\.\d+)?(e-?\d+)?)|\w+|->|\.[*/^]|\*\*|[<>=!~]=|&&|\|\||\S"
)


class Mutant(NamedTuple):
    file: Path
    line: int
    change: str
    text: str  # the whole file


def _replacements(token, language):
    if token["number"]:
        if token[0].isdigit():
            return [
                str(int(token[0]) + step)
                for step in (1, -1)
                if token[0] != "0" or step > 0
            ]
        return [repr(float(token[0]) * 2 or 1.0)]
    return [NOT_EQUAL[language]] if token[0] == "==" else SWAPS.get(token[0], [])


def _compiles(text):
    try:
        compile(text, "mutant", "exec")
    except SyntaxError:
        return False
    return True


def mutants(folder, language):
    for path in sorted(folder.glob("**/*.m" if language == "octave" else "*.py")):
        source = read_source(path)
        code = without_comments(source, language, or_texts=True)
        for token in TOKEN.finditer(code):
            line = source.count("\n", 0, token.start()) + 1
            # Type annotations are full of | and hold no behaviour.
            if re.match(r"\| (None|float)\b", code[token.start() :]):
                continue
            for new in _replacements(token, language):
                text = source[: token.start()] + new + source[token.end() :]
                if language == "octave" or _compiles(text):
                    change = f"{token[0]} -> {new or 'nothing'}"
                    yield Mutant(path.relative_to(folder), line, change, text)
