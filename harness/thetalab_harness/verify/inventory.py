"""Every public function must have its twin and its check, and Python must import."""

from collections.abc import Mapping

from ..bridge.calls import Problem
from ..bridge.outline import Outline
from ..bridge.sources import LANGUAGES, Language
from .plan import Plan
from .report import CheckResult, Fault, Place
from .table import CHECKS


def inventory(
    outlines: Mapping[Language, Outline], plan: Plan, unimportable: Problem | None
) -> CheckResult:
    """A function that has a check and lacks a twin is left to fail that check."""
    names = set(CHECKS).union(*(outline.public for outline in outlines.values()))
    result = CheckResult("inventory", cases=len(names))
    for name in sorted(names - set(CHECKS)):
        present = [side for side in LANGUAGES if name in outlines[side].public]
        absent = [side for side in LANGUAGES if side not in present]
        summary = "has no row in the table of checks"
        if absent:
            summary = (
                f"is missing: it exists in {present[0].title()} only, with no check"
            )
        places = []
        for side in present:
            definition = outlines[side].definitions[name]
            places.append(
                Place(outlines[side].folder / definition.file, definition.line)
            )
        hint = "docs/verification.md says how to add a function. A helper is private."
        fault = Fault(
            name,
            absent or present,
            summary,
            places,
            hint=hint,
            replay=plan.replay("inventory"),
        )
        result.faults.append(fault)
    if unimportable:
        frames = unimportable.frames[:1]
        places = [
            Place(outlines["python"].folder / file, line) for file, line in frames
        ]
        summary = f"cannot be imported: {unimportable.message}"
        result.faults.append(
            Fault(
                "thetalab", ["python"], summary, places, replay=plan.replay("inventory")
            )
        )
    result.blame = [s for s in LANGUAGES if any(s in f.blame for f in result.faults)]
    return result
