"""Run the real lab script with other parameters, from a temporary copy."""

import re
from collections.abc import Iterable
from pathlib import Path

from .calls import Arguments, Call, Code, literal
from .sources import Language

PARAMETERS = ("seed", "N", "s", "mu", "x0", "gamma", "n")
RESULTS = (
    "theta_true",
    "N0",
    "N1",
    "theta_ML",
    "cubic_roots",
    "theta_MAP",
    "theta_ascent",
)

# If the script has a function f, its rise between these comes back under that name.
F_POINTS = (0.25, 0.5)

# A call with this code runs the script, and gives its parameters and results.
LAB = Code("lab", "lab")


def run_lab(**parameters: float) -> Call:
    return Call(LAB, dict(parameters))


def _line_of(names: Iterable[str]) -> str:
    """A pattern, in both languages, for the line that sets one of these."""
    return rf"(?m)^({'|'.join(names)}) *=[^\n]*"


def _value(number: float, language: Language) -> str:
    return literal(number, language).replace("np.inf", "float('inf')")


def write_variant(
    script: Path, parameters: Arguments, language: Language, copy: Path
) -> None:
    text = script.read_text(encoding="utf-8")
    for name, number in parameters.items():
        line = f"{name} = {_value(number, language)};"
        text, found = re.subn(_line_of([name]), line, text, count=1)
        if not found:
            raise LookupError(f"{script.name} has no line that starts with {name} =")
    copy.write_text(text, encoding="utf-8")


def variant_line(parameters: Arguments, language: Language) -> str:
    """One line that runs the script with these parameters."""
    if not parameters:
        return "lab" if language == "octave" else "import thetalab.lab"
    lines = _line_of(parameters)
    given = "; ".join(f"my_{k} = {_value(v, language)}" for k, v in parameters.items())
    if language == "octave":
        text = "fileread(which('lab'))"
        return f"{given}; eval(regexprep({text}, '{lines}', '$1 = my_$1;'))"
    text = "open(thetalab.__path__[0] + '/lab.py', errors='replace').read()"
    edited = rf"re.sub(r'{lines}', r'\1 = my_\1', {text})"
    return f"import re, thetalab; {given}; exec({edited})"
