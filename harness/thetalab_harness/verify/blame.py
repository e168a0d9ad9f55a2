"""Tell the checks that are at fault from those that only depend on one."""

from collections.abc import Mapping

from ..bridge.outline import Outline
from .judge import Finding


def find_sources(findings: Mapping[str, Finding], outline: Outline) -> dict[str, str]:
    """For each check that failed in one twin, the check that reports the fault."""
    cause: dict[str, str] = {}

    def source(name: str) -> str:
        while name in cause:
            name = cause[name]
        return name

    # A check in whose own text an error stands has the first claim to it.
    order = sorted(findings, key=lambda name: _owner(findings[name], outline) != name)
    for rank, name in enumerate(order):
        finding = findings[name]
        callers = [name, *outline.reach(name)]
        called = [
            other
            for other in findings
            if any(other in outline.uses(c) for c in callers)
        ]
        causes = [
            *(
                other
                for other in order[:rank]
                if _same_fault(name, other, findings, outline)
            ),
            *(
                other
                for other in called
                if _spreads(findings[other], name, finding, outline)
            ),
            *(
                other
                for other in order
                if _not_run(finding) and _timed_out(findings[other])
            ),
        ]
        if causes := [other for other in causes if source(other) != name]:
            cause[name] = causes[0]
    return {name: source(name) for name in findings}


def _not_run(finding: Finding) -> bool:
    return finding.problem is not None and finding.problem.kind == "not run"


def _timed_out(finding: Finding) -> bool:
    return finding.problem is not None and finding.problem.kind == "timeout"


def _owner(finding: Finding, outline: Outline) -> str | None:
    """The innermost public function that was running when an error was raised."""
    frames = finding.problem.frames if finding.problem else ()
    owners = (outline.owner(frame) for frame in frames)
    return next((owner.name for owner in owners if owner and owner.public), None)


def _same_fault(
    name: str, other: str, findings: Mapping[str, Finding], outline: Outline
) -> bool:
    """Whether two checks fail alike, through code that they share."""
    ours, theirs = findings[name], findings[other]
    if ours.problem and theirs.problem:
        return bool(ours.problem.frames) and (
            ours.problem.frames[0] == theirs.problem.frames[0]
            and ours.summary.replace(name, "") == theirs.summary.replace(other, "")
        )
    if ours.summary != theirs.summary:
        return False
    if ours.kind in ("refusal", "text"):
        return bool(set(outline.reach(name)) & set(outline.reach(other)))
    return bool(set(outline.helpers(name)) & set(outline.helpers(other)))


def _spreads(callee: Finding, name: str, finding: Finding, outline: Outline) -> bool:
    """Whether a failure of a function that `name` calls accounts for its own."""
    if callee.kind == "refusal":
        return False  # callers pass good arguments
    if callee.kind == "value":
        return finding.kind in ("value", "text")
    if callee.problem and finding.problem and callee.problem.frames:
        return _owner(finding, outline) != name
    return True
