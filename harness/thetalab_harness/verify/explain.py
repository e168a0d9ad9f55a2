"""From a failing case to a fault: its smallest case, its mistake and its lines."""

from collections.abc import Sequence

from ..bridge.languages import LANGUAGES, Language, Place
from ..bridge.outline import Outline
from .check import Check, Diagnosis, Flaw, Judgement, Suite
from .pair import Pair
from .report import Fault
from .shrink import shrink

MOST_HELPERS = 2  # to point to, when no line can be singled out


def explain(
    check: Check,
    blame: list[Language],
    failures: Sequence[Judgement],
    suite: Suite,
    pair: Pair,
) -> Fault:
    """The first failure is shown; the others help to name the mistake."""
    shown = shrink(check, failures[0], blame, pair)
    flaw = shown.flaws[blame[0]]
    found = [check.diagnose([shown, *failures], side) for side in blame]
    places = [
        place
        for side, diagnosis in zip(blame, found, strict=True)
        for place in diagnosis.places
        or _places(check.name, shown.flaws[side], suite.outlines.get(side))
    ]
    mistake = "; ".join(sorted({each.mistake for each in found} - {""}))
    hint = " ".join(sorted({each.hint for each in found} - {""}))

    step = None
    if flaw.kind == "value" and check.steps:
        # The result is the last iterate, or else a row for each.
        steps = int(shown.case.arguments[check.steps])
        right = shown.expected[blame[0]][flaw.path].value
        rows = right.shape[:1] == (steps + 1,)
        step = flaw.index * (steps + 1) // right.size if rows else steps
    return Fault(
        check.name,
        blame,
        flaw,
        places,
        shown,
        step,
        Diagnosis(mistake, hint),
        {side: check.reproduction(shown.case, side) for side in LANGUAGES},
        check.replay(),
    )


def _places(name: str, flaw: Flaw, outline: Outline | None) -> list[Place]:
    """The line of an error, or those that set the value, or else the function."""
    places = list(flaw.problem.places) if flaw.problem else []
    if not outline:
        return places[:1]
    for place in places:
        if not ((owner := outline.owner(place)) and outline.is_plumbing(owner.name)):
            return list(dict.fromkeys([places[0], place]))

    variable = flaw.detail if flaw.kind == "missing" else flaw.path
    callees = outline.reach(name) if flaw.echoed else outline.helpers(name)
    places = places or [
        place
        for owner in (name, *callees)
        for place, assignment in outline.assignments(owner)
        if assignment.name.rstrip("_") == variable and flaw.kind != "refusal"
        if assignment.echoed or not flaw.echoed
    ]
    if flaw.line and not places:
        places = outline.printing(name, flaw.line)
    owners = (name, *callees[:MOST_HELPERS]) if flaw.kind == "value" else (name,)
    known = outline.definitions
    return places or [known[owner].place for owner in owners if owner in known]
