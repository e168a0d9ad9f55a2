"""Is what the lab prints true? Any wording will do, but its own is held to account."""

import re
from collections.abc import Mapping

import numpy as np

from .. import reference
from ..bridge.calls import Arguments
from ..reference import Array
from ..reference.printed import Printed, printed_numbers

# An ascent has surely arrived within the first of these, and not beyond the last.
ARRIVED, MISSED = 1e-12, 2e-6


def misprint(
    text: str, results: Mapping[str, Array], parameters: Arguments
) -> str | None:
    numbers = printed_numbers(text)
    last, target = results["theta_ascent"][0], results["theta_MAP"][0]
    distance = abs(last - target)
    shown = {
        k: v for k, v in results.items() if k != "theta_ascent" or distance < ARRIVED
    }
    for name, values in shown.items():
        labelled = [n for n in numbers if re.fullmatch(rf"\s*{name}\s*=\s*", n.before)]
        if any(not number.shows(values[0]) for number in labelled):
            return f"prints {labelled[0].text} as {name}, which is {values[0]:.6g}"
        if not all(any(n.shows(value) for n in numbers) for value in values):
            return f"does not print {name}"

    ending = f"it ended at {last:.9g}, and theta_MAP is {target:.9g}"
    if not distance < MISSED and _shows_iterate(numbers, last, shown):
        return f"prints a stray iterate: {ending}"
    for words, true in _claims(results, parameters, numbers).items():
        if words in text and not true:
            return f"is wrong to say {words!r}: {ending}"
    return None


def _shows_iterate(
    numbers: list[Printed], last: float, others: Mapping[str, Array]
) -> bool:
    """A stray ascent often ends on a root, which is printed in its own right."""
    rightful = np.concatenate(list(others.values()))
    return any(
        "theta_ascent" in n.before or (n.digits > 3 and not any(map(n.shows, rightful)))
        for n in numbers
        if n.shows(last)
    )


def _claims(
    results: Mapping[str, Array], parameters: Arguments, numbers: list[Printed]
) -> dict[str, bool]:
    """What the shipped script can say of its ascent, and whether each is true."""
    last = results["theta_ascent"][0]
    distance, inside = abs(last - results["theta_MAP"][0]), 0 < last < 1
    model = (results["N0"][0], results["N1"][0], parameters["s"], parameters["mu"])
    limit = reference.max_stable_step(*model)
    step, gamma = float(limit.value), parameters["gamma"]
    return {
        "ascent reached": distance < MISSED,
        "ascent did not reach": not distance < ARRIVED,
        "is an end point": limit.accepts(0),
        "steps are too long": gamma >= step * (1 - 1e-9) and step > 0,
        "It left [0, 1]": not inside,
        "had not settled": inside and gamma < step * (1 + 1e-9),
        "gamma below": any(number.shows(step) for number in numbers),
        "gamma nearer to": any(number.shows(step / 2) for number in numbers),
    }
