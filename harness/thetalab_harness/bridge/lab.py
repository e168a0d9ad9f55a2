"""Run the real lab script with other parameters, from a temporary copy."""

from pathlib import Path

from .calls import Arguments, Call, Code, literal
from .sources import Language
from .syntax import with_values

# Where the script's f and f1 are tried. Their values come back under those names.
F_POINTS = (0.25, 0.625)
MOST_ELEMENTS = 1000  # in a variable that comes back

# A call with this code runs the script, and gives its variables.
LAB = Code("lab", "lab")


def run_lab(**parameters: float) -> Call:
    return Call(LAB, dict(parameters))


def write_variant(
    script: Path, parameters: Arguments, language: Language, copy: Path
) -> None:
    values = {
        name: literal(number, language).replace("np.inf", "1e999")
        for name, number in parameters.items()
    }
    text = script.read_text(encoding="utf-8")
    copy.write_text(with_values(text, language, values) if values else text, "utf-8")
