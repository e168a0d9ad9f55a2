"""Are the numbers that the lab prints true? Its words, in any language, are its own."""

import re
from collections.abc import Mapping

from .. import reference
from ..reference.printed import NUMBER, Printed, printed_numbers
from .check import Misprint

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
ADVICE = ("gamma_safe", "n_safe")
ADVISED_START = 0.5

Variables = Mapping[str, list[float]]


def misprint(text: str, variables: Variables) -> Misprint | None:
    numbers, lines = printed_numbers(text), text.splitlines()
    [last], [target] = variables["theta_ascent"], variables["theta_MAP"]
    missed = not abs(last - target) < MISSED
    due = _due(variables)
    for name in due:
        values = variables[name]
        for number in numbers:
            labelled = re.fullmatch(rf"\s*{name}\s*[=:]\s*", number.before)
            if labelled and not number.shows(values[0]):
                summary = f"prints {number.text} as {name}, which is {values[0]:.6g}"
                return Misprint(summary, printed=lines[number.line])
        if not all(any(n.shows(value) for n in numbers) for value in values):
            return Misprint(f"does not print {name}", variable=name)

    rightful = [value for name in due for value in variables[name]]
    for number in numbers if missed else ():
        # A stray ascent often ends on a root, which is printed in its own right.
        telling = number.digits > 3 and not any(map(number.shows, rightful))
        if number.shows(last) and (telling or "theta_ascent" in number.before):
            summary = (
                f"prints a stray iterate: it ended at {last:.9g}, "
                f"and theta_MAP is {target:.9g}"
            )
            return Misprint(summary, printed=lines[number.line])
    return _bad_advice(numbers, variables) if ADVICE[0] in due else None


def _due(variables: Variables) -> list[str]:
    """What a run must print, by what became of its ascent."""
    [last], [target] = variables["theta_ascent"], variables["theta_MAP"]
    [gamma], [limit] = variables["gamma"], variables["gamma_limit"]
    due = list(ALWAYS_PRINTED)
    if abs(last - target) < ARRIVED:
        due += ["theta_ascent"]
    elif not abs(last - target) < MISSED and limit > 0:
        due += ["gamma_limit"] * (gamma > limit)
        due += ADVICE * all(name in variables for name in ADVICE)
    return due


def _bad_advice(numbers: list[Printed], variables: Variables) -> Misprint | None:
    """Follow it, with the digits that are printed."""
    gamma, n = (
        next(x.value for x in reversed(numbers) if x.shows(variables[name][0]))
        for name in ADVICE
    )
    model = (variables[name][0] for name in ("N0", "N1", "s", "mu"))
    end = reference.ascent_end(reference.coin_gradient(*model), ADVISED_START, gamma, n)
    if abs(end - variables["theta_MAP"][0]) < CLOSE_ENOUGH:
        return None
    summary = f"advises gamma = {gamma:g} and n = {n:g}, which end at {end:.6g}"
    return Misprint(f"{summary} and not at theta_MAP", variable=ADVICE[0])


def unjudged_lines(text: str, judged: list[float]) -> list[str]:
    """The lines with a number that no reference vouches for, their numbers left out."""
    lines, known = text.splitlines(), [0, 1, ADVISED_START, *judged]
    return [
        " ".join(NUMBER.sub("#", lines[number.line]).split())[:60]
        for number in printed_numbers(text)
        if not any(map(number.shows, known))
    ]
