"""Run the real lab script with other parameters, from a temporary copy."""

import re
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

# A call with this code runs the script, and gives its parameters and results.
LAB = Code("lab", "lab")


def run_lab(**parameters: float) -> Call:
    return Call(LAB, dict(parameters))


def _assignments(parameters: Arguments, language: Language) -> dict[str, str]:
    """A pattern for each parameter's line, and the line that replaces it."""
    end = ";" if language == "octave" else ""
    return {
        rf"(?m)^{name} *=[^\n]*": f"{name} = {literal(value, language)}{end}".replace(
            "np.inf", "float('inf')"
        )
        for name, value in parameters.items()
    }


def write_variant(
    script: Path, parameters: Arguments, language: Language, copy: Path
) -> None:
    text = script.read_text(encoding="utf-8")
    for pattern, line in _assignments(parameters, language).items():
        text, found = re.subn(pattern, line, text, count=1)
        if not found:
            raise LookupError(f"{script.name} has no line that sets {line.split()[0]}")
    copy.write_text(text, encoding="utf-8")


def variant_line(parameters: Arguments, language: Language) -> str:
    """One line that runs the script with these parameters."""
    if language == "octave":
        text = "fileread(which('lab'))"
        for pattern, line in _assignments(parameters, language).items():
            text = f"regexprep({text}, '{pattern}', '{line}', 'once')"
        return f"eval({text})" if parameters else "lab"
    text = "open(__path__[0] + '/lab.py', errors='replace').read()"
    for pattern, line in _assignments(parameters, language).items():
        text = f"re.sub(r'{pattern}', {line!r}, {text}, count=1)"
    return f"import re; from thetalab import __path__; exec({text})"
