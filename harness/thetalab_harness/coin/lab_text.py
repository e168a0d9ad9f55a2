"""Are the numbers that the lab prints true? Its words, in any language, are its own."""

import re
from collections.abc import Mapping

from ..verify.check import Flaw
from ..verify.printed import NUMBER, Printed, printed_numbers
from .reference.ascent import ascent_end, coin_gradient

# An ascent has surely arrived within the first of these, and not beyond the last.
ARRIVED, CLOSE_ENOUGH, MISSED = 1e-12, 1e-6, 2e-6
ALWAYS_PRINTED = (
    "theta_true",
    "N0",
    "N1",
    "theta_ML",
    "cubic_roots",
    "theta_MAP",
    "mse_ML",
    "mse_MAP",
)
ADVICE = {"x0": "x0_safe", "gamma": "gamma_safe", "n": "n_safe"}

Variables = Mapping[str, list[float]]


def misprint(text: str, variables: Variables) -> Flaw | None:
    numbers, lines = _numbers_in(text), text.splitlines()
    [last], [target] = variables["theta_ascent"], variables["theta_MAP"]
    missed = not abs(last - target) < MISSED
    due = _due(variables)
    for name in due:
        values = variables[name]
        for number in numbers:
            labelled = re.fullmatch(rf"\s*{name}\s*[=:]\s*", number.before)
            if labelled and not number.shows(values[0]):
                summary = f"prints {number.text} as {name}, which is {values[0]:.6g}"
                return Flaw("text", detail=summary, line=lines[number.line])
        if not all(any(n.shows(value) for n in numbers) for value in values):
            return Flaw("text", name, detail=f"does not print {name}")

    rightful = [value for name in due for value in variables[name]]
    for number in numbers if missed else ():
        # A stray ascent often ends on a root, which is printed in its own right.
        telling = number.digits > 3 and not any(map(number.shows, rightful))
        if number.shows(last) and (telling or "theta_ascent" in number.before):
            summary = (
                f"prints a stray iterate: it ended at {last:.9g}, "
                f"and theta_MAP is {target:.9g}"
            )
            return Flaw("text", detail=summary, line=lines[number.line])
    return _bad_advice(numbers, lines, variables) if ADVICE["n"] in due else None


def _numbers_in(text: str) -> list[Printed]:
    """A translation may have a decimal comma."""
    return printed_numbers(re.sub(r"(?<![\d.,\[])(0),(?=\d)", r"\1.", text))


def _due(variables: Variables) -> list[str]:
    """What a run must print, by what became of its ascent."""
    [last], [target] = variables["theta_ascent"], variables["theta_MAP"]
    [gamma], [limit] = variables["gamma"], variables["gamma_limit"]
    due = list(ALWAYS_PRINTED)
    if abs(last - target) < ARRIVED:
        due += ["theta_ascent"]
    elif not abs(last - target) < MISSED and limit > 0:
        due += ["gamma_limit"] * (gamma > limit)
        due += list(ADVICE.values()) * (variables.keys() >= set(ADVICE.values()))
    return due


def _bad_advice(
    numbers: list[Printed], lines: list[str], variables: Variables
) -> Flaw | None:
    """Follow it as printed: by its labels, or else by the nearest of the numbers."""
    advised = {}
    row = max(n.line for n in numbers if n.shows(variables[ADVICE["n"]][0]))
    for parameter, name in ADVICE.items():
        nearest = min(
            reversed(numbers), key=lambda n: abs(n.value - variables[name][0])
        )
        labelled = (
            n
            for n in numbers
            if n.line == row and re.search(rf"\b{parameter} *= *$", n.before)
        )
        advised[parameter] = next(labelled, nearest).value
    model = (variables[name][0] for name in ("N0", "N1", "s", "mu"))
    end = ascent_end(coin_gradient(*model), *advised.values())
    if abs(end - variables["theta_MAP"][0]) < CLOSE_ENOUGH:
        return None
    setting = ", ".join(f"{name} = {value:g}" for name, value in advised.items())
    text = f"advises {setting}, which ends at {end:.6g} and not at theta_MAP"
    return Flaw("text", detail=text, line=lines[row])


def unjudged_lines(text: str, judged: list[float]) -> list[str]:
    """The lines with a number that no reference vouches for, their numbers left out."""
    lines, known = text.splitlines(), [0, 1, *judged]
    return [
        " ".join(NUMBER.sub("#", lines[number.line]).split())[:60]
        for number in _numbers_in(text)
        if not any(map(number.shows, known))
    ]
