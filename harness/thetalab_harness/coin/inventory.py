"""Every public function must have its twin and its check, and Python must import."""

from collections.abc import Collection, Mapping

from ..bridge.calls import Problem
from ..bridge.languages import LANGUAGES, Language
from ..bridge.outline import Outline
from ..verify.check import Diagnosis, Flaw
from ..verify.report import CheckResult, Fault

HINT = Diagnosis(
    hint="docs/verification.md says how to add a function. A helper is private."
)


def inventory(
    checked: Collection[str],
    outlines: Mapping[Language, Outline],
    unimportable: Problem | None,
    replay: str,
) -> CheckResult:
    """A function that has a check and lacks a twin is left to fail that check."""
    names = set(checked).union(*(outline.public for outline in outlines.values()))
    faults = []
    for name in sorted(names - set(checked)):
        present = [side for side in LANGUAGES if name in outlines[side].public]
        absent = [side for side in LANGUAGES if side not in present]
        lone = f"is missing: it exists in {present[0].title()} only, with no check"
        flaw = Flaw(
            "text", detail=lone if absent else "has no row in the table of checks"
        )
        places = [outlines[side].definitions[name].place for side in present]
        faults.append(
            Fault(name, absent or present, flaw, places, diagnosis=HINT, replay=replay)
        )
    if unimportable:
        flaw = Flaw("text", detail=f"cannot be imported: {unimportable.message}")
        places = list(unimportable.places[:1])
        faults.append(Fault("thetalab", ["python"], flaw, places, replay=replay))
    blame = [side for side in LANGUAGES if any(side in f.blame for f in faults)]
    return CheckResult("inventory", len(names), blame=blame, faults=faults)
