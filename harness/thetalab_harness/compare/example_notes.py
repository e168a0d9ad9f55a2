"""Notes for a difference that may only come from how an example call was used."""

from collections.abc import Iterator

from ..engine.tally import Failure, Tally
from ..inputs.base import is_whole
from ..inputs.forms import formed_in, is_vector


def notes_on_examples(tally: Tally) -> Iterator[str]:
    """What to declare, if the port is not meant for the arguments that it got."""
    failures = [
        failure
        for finding in tally.findings.values()
        if finding.status in ("tie", "differs")
        for failure in finding.failures
    ]
    if not failures:
        return
    if all(map(_made_fractional, failures)):
        name = _made_fractional(failures[0])
        yield (
            f"The example has only whole numbers in {name}, and they were varied to "
            "fractions. If the port is not meant for those, give an INPUT with `int`, "
            f"such as '{name} int 1..20'."
        )
    if all(mismatch.kind == "shape" for _, mismatch in failures) and (
        name := _flattened(failures[0])
    ):
        yield (
            f"Python got {name} with one axis. If the port is meant for a row or a "
            f"column with two, give an INPUT such as '{name}[n,1]'."
        )


def _made_fractional(failure: Failure) -> str:
    for name, value in failure[0].case.arguments.items():
        if any(a.form.is_real and not is_whole(a) for a in formed_in(value)):
            return name
    return ""


def _flattened(failure: Failure) -> str:
    for name, value in failure[0].case.arguments.items():
        if any(
            a.form.is_guessed and a.form.axes == 1 and is_vector(a)
            for a in formed_in(value)
        ):
            return name
    return ""
