"""One difference in words, as the fields of its JSON."""

from typing import Any

import numpy as np

from ..bridge.languages import Place, near
from ..bridge.values import brief, literal
from ..engine.pairing import output_of
from ..engine.sides import ROLES, Role
from ..engine.tally import error_of
from ..inputs.base import count_elements
from .differences import Difference
from .helpers import hint_for_helper, missing_helper
from .verdict import Comparison

MOST_NUMBERS = 100  # on a line; a larger case is left to the same command
SMALL_SHARE = 1e-7  # a relative error below this may not matter to the user
TIE = "tie or boundary"
SENTENCES = {
    "value": "The values of {output} differ",
    "shape": "The shapes of {output} differ",
    "type": "The kinds of {output} differ",
    "missing": "{candidate} gives no {output}",
    "extra": "{reference} gives no {output}",
    "changed": "{candidate} changes its argument {output}",
}
VERBS = {"load": "cannot be loaded: ", "error": "alone fails: ", "stop": "stops: "}


def file_and_line(place: Place) -> str:
    """Such as cost.m:12."""
    return f"{near(place.file)}:{place.line}"


def describe(comparison: Comparison, difference: Difference) -> dict[str, Any]:
    """The fields of one difference. What does not apply is None."""
    trial, mismatch = difference.shown
    is_tie = mismatch.status == "tie"
    has_case = not any(problem.kind == "load" for problem in trial.problems.values())
    case = ", ".join(f"{k} = {brief(v)}" for k, v in trial.case.arguments.items())
    sides = {role: comparison.side_name(role) for role in ROLES}
    divergence = difference.divergence or {}
    return {
        "output": mismatch.path or None,
        "message": headline(comparison, difference),
        "at_tie": is_tie,
        "mistake": difference.diagnosis.mistake or (TIE if is_tie else None),
        "hint": _hint(comparison, difference) or None,
        "case": (case or "as the files stand") if has_case else None,
        "position": _position(difference) or None,
        "got": {sides[r]: _got(difference, r) for r in ROLES} if has_case else None,
        "largest_error": error_of(difference.largest) or None,
        "largest_relative_error": error_of(difference.largest, relative=True) or None,
        "places": [place._asdict() for place in places_of(comparison, difference)]
        or None,
        "diverges_at": [file_and_line(each.place) for each in divergence.values()],
        "diverging_values": {
            sides[role]: f"{each.name or 'the result'} = {_shown(each.value)}"
            for role, each in divergence.items()
        }
        or None,
        "reproduce": {sides[r]: _reproduction(comparison, difference, r) for r in ROLES}
        if has_case
        else None,
    }


def failing_role(comparison: Comparison, difference: Difference) -> Role | None:
    """The side that failed. That one cannot run at all matters more than an error."""
    problems = difference.shown[0].problems

    def is_plain(role: Role) -> tuple[bool, bool]:
        problem = problems[role]
        is_error = problem.kind == "error" and not missing_helper(
            comparison.targets[role], problem
        )
        return problem.kind == "not run", is_error

    return min(problems, key=is_plain, default=None)


def headline(comparison: Comparison, difference: Difference) -> str:
    """The sentence that says what differs."""
    trial, mismatch = difference.shown
    is_tie = mismatch.status == "tie"
    if role := failing_role(comparison, difference):
        problem, target = trial.problems[role], comparison.targets[role]
        verb = VERBS.get(problem.kind, "")
        if problem.kind == "error" and (name := missing_helper(target, problem)):
            verb = f"cannot find {name}: "
        elif is_tie:
            verb = f"alone fails, exactly at a {TIE}: "
        return f"{comparison.subject(role)} {verb}{problem.message.rstrip('.')}."

    output, first = mismatch.path, output_of(mismatch.path)
    names = {
        path: name
        for name, path in comparison.tally.contest.conventions.aliases.items()
    }
    if first in names and mismatch.kind != "changed":
        output += f" ({names[first]}{output[len(first) :]})"
    subjects = {str(role): comparison.subject(role) for role in ROLES}
    sentence = SENTENCES[mismatch.kind].format(output=output, **subjects)
    return f"{sentence} exactly at a {TIE}." if is_tie else f"{sentence}."


def places_of(comparison: Comparison, difference: Difference) -> list[Place]:
    """The lines to look at, if any are known."""
    trial, mismatch = difference.shown
    if difference.diagnosis.places:
        return list(difference.diagnosis.places)
    if difference.divergence:
        return [difference.divergence["candidate"].place]
    if role := failing_role(comparison, difference):
        return list(trial.problems[role].places[:1])
    if comparison.scripts:
        line = comparison.scripts.texts[1].last_lines.get(output_of(mismatch.path))
        return [Place(comparison.targets["candidate"].file, line)] if line else []
    return []


def _hint(comparison: Comparison, difference: Difference) -> str:
    trial, mismatch = difference.shown
    hints = [difference.diagnosis.hint]
    if role := failing_role(comparison, difference):
        target = comparison.targets[role]
        if name := missing_helper(target, trial.problems[role]):
            hints.append(hint_for_helper(target, name))
    if mismatch.status == "tie":
        hints.append(
            "Just beside this case the two agree. To accept that, give --allow ties."
        )
    elif 0 < (error := error_of(difference.largest, relative=True)) < SMALL_SHARE:
        hints.append(
            f"If so small a difference is acceptable, give --rtol {4 * error:.0e}."
        )
    sizes = comparison.tally.contest.inputs.free_sizes
    if (
        sizes
        and trial.case.extension in ("large", "small")
        and not difference.diagnosis.mistake
    ):
        ranges = " ".join(f"'{name} 2..6'" for name in sizes)
        hints.append(
            f"If such sizes are not meant, declare those that are, as in {ranges}."
        )
    if trial.case.extension == "threshold":
        hints.append("If such values are not meant, give each INPUT a range.")
    return " ".join(filter(None, hints))


def _position(difference: Difference) -> list[int]:
    """Of the first wrong entry, from 1; empty if there is just one."""
    trial, mismatch = difference.shown
    if mismatch.gaps is None:
        return []
    shape = trial.leaves[mismatch.path].reference.squeeze().shape
    return [int(k) + 1 for k in np.unravel_index((mismatch.gaps > 0).argmax(), shape)]


def _shown(value: Any) -> str:
    """A result for people. Its class does not count, so that is not shown."""
    if isinstance(value, (np.ndarray, np.generic)):
        if value.size == 1 and value.dtype.kind in "iu":
            return str(value.item())
        value = np.squeeze(value).astype(complex if np.iscomplexobj(value) else float)
    return brief(value)


def _got(difference: Difference, role: Role) -> str:
    trial, mismatch = difference.shown
    reply = trial.replies[role]
    if reply.problem:
        return reply.problem.message
    if mismatch.kind == "changed":
        return ""
    if mismatch.kind == "fails":
        is_tuple = reply.outputs and isinstance(reply.outputs[0], tuple)
        return ", ".join(map(_shown, reply.outputs[0] if is_tuple else reply.outputs))
    value = getattr(trial.leaves[mismatch.path], role)
    if value is None:
        return "nothing"
    if mismatch.gaps is not None:
        return _shown(value.ravel()[(mismatch.gaps > 0).argmax()])
    if mismatch.kind == "shape" and 1 < value.size <= 16:
        return f"{_shown(value)}, of shape {value.shape}"
    return _shown(value)


def _reproduction(comparison: Comparison, difference: Difference, role: Role) -> str:
    case, contest = difference.shown[0].case, comparison.tally.contest
    if count_elements(case.arguments) > MOST_NUMBERS:
        return "(too long to show: run the same command again)"
    side = contest.sides[role]
    values = side.given(case, contest.inputs, contest.conventions).values()
    arguments = ", ".join(literal(value, side.language) for value in values)
    return comparison.targets[role].reproduction(arguments, side.outputs)
