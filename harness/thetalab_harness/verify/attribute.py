"""Fill in each check's blame, and explain each fault under the check it comes from."""

from collections.abc import Sequence

from ..bridge.sources import LANGUAGES, Language
from .blame import find_sources
from .explain import Explainer
from .tally import Tally


def attribute(tallies: Sequence[Tally], explainer: Explainer) -> None:
    sources = {}
    for side in LANGUAGES:
        findings = {t.check.name: t.first(side) for t in tallies if side in t.failures}
        sources[side] = find_sources(findings, explainer.outlines[side])

    for tally in tallies:
        name, result = tally.check.name, tally.result
        source = {
            side: sources[side][name] for side in LANGUAGES if side in tally.failures
        }

        # A mere difference is the fault of the twin against which there is more.
        sure = [
            side
            for side in source
            if source[side] != name or not tally.first(side).either
        ]
        result.blame = sure or list(source)
        result.caused_by = sorted({source[side] for side in result.blame} - {name})

        own = [side for side in result.blame if source[side] == name]
        for blame in [own] if _one_fault(tally, own) else [[side] for side in own]:
            result.faults.append(
                explainer.explain(tally.check, blame, tally.failures[blame[0]])
            )


def _one_fault(tally: Tally, sides: list[Language]) -> bool:
    """Whether both twins first fail on the same case, in the same way."""
    firsts = {
        (id(tally.failures[side][0]), tally.first(side).summary) for side in sides
    }
    return len(sides) == 2 and len(firsts) == 1
