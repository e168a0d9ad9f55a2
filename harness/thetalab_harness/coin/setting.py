"""What a course asks of its students: the number of trials, and the prior."""

import re
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from ..bridge.languages import read_source
from ..errors import CannotRun
from .folders import project_part

NAMES = {"trials": "N", "s": "s", "mu": "mu"}  # at the top of the lab
RANGES = {"trials": (2, 1000), "s": (1e-4, 100), "mu": (0, 1)}


class Setting(NamedTuple):
    trials: int = 20
    s: float = 0.1
    mu: float = 0

    def __str__(self) -> str:
        return "N = {:g}, s = {:g}, mu = {:g}".format(*self)


def checked(values: dict[str, object], where: str) -> Setting:
    """Beyond the ranges, a MAP cannot be told from theta_ML or from mu."""
    numbers = {}
    for key, (low, high) in RANGES.items():
        value, kind = values[key], "a whole number" if key == "trials" else "a number"
        number = value if type(value) in (int, float) else None
        if (
            not isinstance(number, int | float)
            or not low <= number <= high
            or (key == "trials" and number % 1)
        ):
            raise CannotRun(
                f"In {where}, {key} must be {kind} from {low:g} to {high:g}, "
                f"not {value!r}."
            )
        numbers[key] = number
    return Setting(int(numbers["trials"]), numbers["s"], numbers["mu"])


def assignment(name: str) -> re.Pattern[str]:
    """A parameter's line, in either language."""
    return re.compile(rf"(?m)^({name} *= *)([^;%#\n]*[^;%#\s])")


def lab_setting() -> Setting:
    """From the top of lab.m, in the checkout that we are in or the installed copy."""
    return setting_in(project_part("octave") / "lab.m")


def setting_in(path: Path) -> Setting:
    """From the top of a lab, in either language."""
    text, values = read_source(path), dict[str, object]()
    for key, name in NAMES.items():
        written = match[2] if (match := assignment(name).search(text)) else ""
        try:
            values[key] = float(Fraction(written.replace(" ", "")))
        except ValueError, ArithmeticError:
            values[key] = written
    return checked(values, str(path))
