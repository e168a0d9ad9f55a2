"""Tell the checks that are at fault from those that only depend on one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..bridge.languages import LANGUAGES, Language
from ..bridge.outline import Outline
from .check import Flaw, Suite
from .explain import explain
from .pair import Pair
from .tally import Tally


def attribute(tallies: Sequence[Tally], suite: Suite, pair: Pair) -> None:
    """Fill in each check's blame, and explain each fault where it comes from."""
    origins = {}
    for side in LANGUAGES:
        flaws = {t.check.name: t.first(side) for t in tallies if side in t.failures}
        outline = suite.outlines.get(side)
        origins[side] = _origins(flaws, outline) if outline else {n: n for n in flaws}

    for tally in tallies:
        name, result = tally.check.name, tally.result
        origin = {s: origins[s][name] for s in LANGUAGES if s in tally.failures}

        # A mere difference is the fault of the side against which there is more.
        sure = [s for s in origin if origin[s] != name or not tally.first(s).mutual]
        result.blame = sure or list(origin)
        result.caused_by = sorted({origin[side] for side in result.blame} - {name})

        own = [side for side in result.blame if origin[side] == name]
        for blame in [own] if _one_fault(tally, own) else [[side] for side in own]:
            failures = tally.failures[blame[0]]
            result.faults.append(explain(tally.check, blame, failures, suite, pair))


def _one_fault(tally: Tally, sides: list[Language]) -> bool:
    """Whether both sides first fail on the same case, in the same way."""
    firsts = {(id(tally.failures[s][0]), _gist(tally.first(s))) for s in sides}
    return len(sides) == 2 and len(firsts) == 1


def _gist(flaw: Flaw) -> object:
    problem = flaw.problem and flaw.problem.message.split("Error: ", 1)[-1]
    return replace(flaw, index=0, line="", problem=None), problem


def _origins(flaws: Mapping[str, Flaw], outline: Outline) -> dict[str, str]:
    """For each check that failed on one side, the check that reports the fault."""
    cause: dict[str, str] = {}

    def origin(name: str) -> str:
        while name in cause:
            name = cause[name]
        return name

    # A check in whose own text an error stands has the first claim to it.
    order = sorted(flaws, key=lambda name: _owner(flaws[name], outline) != name)
    for rank, name in enumerate(order):
        called = {
            w for each in (name, *outline.reach(name)) for w in outline.uses(each)
        }
        causes = [n for n in order[:rank] if _same_fault(name, n, flaws, outline)]
        causes += [
            n
            for n in flaws
            if n in called and _spreads(flaws[n], name, flaws[name], outline)
        ]
        if _problem_kind(flaws[name]) == "not run":
            causes += [n for n in order if _problem_kind(flaws[n]) == "timeout"]
        if causes := [other for other in causes if origin(other) != name]:
            cause[name] = causes[0]
    return {name: origin(name) for name in flaws}


def _problem_kind(flaw: Flaw) -> str:
    return flaw.problem.kind if flaw.problem else ""


def _owner(flaw: Flaw, outline: Outline) -> str | None:
    """The innermost public function that was running when an error was raised."""
    owners = map(outline.owner, flaw.problem.places if flaw.problem else ())
    return next((owner.name for owner in owners if owner and owner.public), None)


def _same_fault(
    name: str, other: str, flaws: Mapping[str, Flaw], outline: Outline
) -> bool:
    """Whether two checks fail alike, through code that they share."""
    ours, theirs = flaws[name].problem, flaws[other].problem
    if ours and theirs:
        alike = ours.message.replace(name, "") == theirs.message.replace(other, "")
        return alike and bool(ours.places) and ours.places[:1] == theirs.places[:1]
    shared = (
        outline.reach if flaws[name].kind in ("refusal", "text") else outline.helpers
    )
    alike = _gist(flaws[name]) == _gist(flaws[other])
    return alike and bool(set(shared(name)) & set(shared(other)))


def _spreads(callee: Flaw, name: str, flaw: Flaw, outline: Outline) -> bool:
    """Whether a failure of a function that `name` calls accounts for its own."""
    if callee.kind == "refusal":
        return False  # callers pass good arguments
    if callee.kind == "value":
        return flaw.kind in ("value", "text")
    if callee.problem and flaw.problem and callee.problem.places:
        return _owner(flaw, outline) != name
    return True
