"""What is kept of each function's comparison, and which helper is to blame for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from ..bridge.languages import Place
from ..compare import report
from ..compare.verdict import Comparison
from ..engine.tally import Failure

# The fields of a comparison's JSON, as they are where nothing was compared.
NOTHING_COMPARED: dict[str, Any] = {
    "passed": False,
    "cases": 0,
    "seed": None,
    **dict.fromkeys(report.OF_THE_FIRST),
    "diverges_at": [],
    "differences": [],
    "sizes": {},
    "lines": {},
    "not_reached": [],
    "set_aside": {},
    "notes": [],
}


@dataclass
class FunctionReport:
    """The result for one function, without the cases that led to it."""

    name: str  # Octave's
    fields: dict[str, Any]  # of its JSON
    lines: list[str]  # of its text
    annotations: list[tuple[list[Place], list[str]]] = field(default_factory=list)
    seconds: float = 0.0
    is_skipped: bool = False
    html: str = ""
    to_fill_in: Mapping[str, Any] = field(default_factory=dict)  # for compare.toml
    caused_by: list[str] = field(default_factory=list)
    # For tracing a fault to a helper:
    helpers: frozenset[str] = frozenset()  # the Octave functions that it may call
    own_lines: frozenset[Place] = frozenset()  # of its Python function
    failing_runs: Sequence[
        frozenset[Place]
    ] = ()  # Python's lines, in each kind of failure
    fault_lines: frozenset[Place] = frozenset()  # if the fault was located

    @property
    def result(self) -> str:
        """agree, differ, error, inconclusive or unchecked."""
        return self.fields["result"]

    @property
    def passed(self) -> bool:
        """True if it does not fail the run."""
        return self.is_skipped or self.result == "agree"


def without_comparison(
    name: str, result: str, message: str, **more: Any
) -> FunctionReport:
    """The report on a function that was not compared."""
    fields = NOTHING_COMPARED | {"result": result, "message": message}
    return FunctionReport(name, fields, [f"{result}: {message}"], **more)


def of_comparison(
    name: str, comparison: Comparison, notes: Sequence[str] = ()
) -> FunctionReport:
    """The report on a function that was compared."""
    reference, port = comparison.targets.values()
    fields = report.as_json(comparison)
    fields["notes"] += notes
    annotations = list(report.annotations(comparison))

    @cache
    def original(name: str) -> Path:
        return port.source.original(Path(name)).resolve()

    def python_lines(marks: Any) -> frozenset[Place]:
        lines = {mark[:2] for mark in marks}
        return frozenset(Place(original(name), line) for name, line in lines)

    findings = [
        f for f in comparison.tally.findings.values() if f.status != "maybe rounding"
    ]
    failures: list[Failure] = [
        each for finding in findings for each in finding.failures
    ]
    own = (r for r in port.routines(()) if r.name == port.name and r.always_counts)
    # A call that only omits an argument is no call that another function makes.
    is_default = all(trial.case.extension == "omitted" for trial, _ in failures)
    return FunctionReport(
        name,
        fields,
        [*report.lines_of(comparison), *notes],
        annotations,
        comparison.seconds,
        helpers=frozenset(routine.name for routine in reference.routines(())) - {name},
        own_lines=frozenset()
        if failures and is_default
        else python_lines(mark for r in own for step in r.steps for mark in step.marks),
        failing_runs=list(
            {python_lines(t.replies["candidate"].ran) for t, _ in failures}
        ),
        fault_lines=frozenset(
            Place(p.file.resolve(), p.line) for places, _ in annotations for p in places
        ),
    )


def trace_to_helpers(reports: Sequence[FunctionReport]) -> None:
    """Report each fault once.

    A function that fails through another only names that one.
    """
    faulty = [each for each in reports if each.result in ("differ", "error")]
    causes: dict[str, FunctionReport] = {}

    def origin(each: FunctionReport) -> FunctionReport:
        while each.name in causes:
            each = causes[each.name]
        return each

    for each in faulty:
        helpers = [other for other in faulty if _fails_through(each, other)]
        # Where a private helper is at fault, the first of its callers reports it.
        helpers += [
            other
            for other in faulty[: faulty.index(each)]
            if _share_a_fault(each, other)
        ]
        if cause := next((h for h in helpers if origin(h) is not each), None):
            causes[each.name] = cause
    for each in (each for each in faulty if each.name in causes):
        helper = origin(each).name
        message = (
            f"It runs the code that is at fault in {helper}. Fix that, and run again."
        )
        each.fields |= {
            key: NOTHING_COMPARED[key]
            for key in (*report.OF_THE_FIRST, "differences", "diverges_at")
        }
        each.fields["message"] = message
        each.lines, each.annotations, each.html = [f"{each.result}: {message}"], [], ""
        each.caused_by = [helper]


def _fails_through(caller: FunctionReport, helper: FunctionReport) -> bool:
    """Whether every failure of the caller went through the helper's faulty code."""
    if caller is helper or caller.result != helper.result:
        return False
    if caller.result == "error":  # a hang or a crash leaves no lines
        is_called = helper.name.rpartition(".")[2] in caller.helpers
        return is_called and caller.fields["message"] == helper.fields["message"]
    if caller.fault_lines & caller.own_lines:
        return False  # its own line is confirmed to be wrong
    if located := helper.fault_lines & helper.own_lines:
        return all(lines & located for lines in caller.failing_runs)
    # The fault may be in any of the lines that every failure of the helper ran.
    suspects = helper.own_lines.intersection(*helper.failing_runs)
    return bool(suspects) and all(lines >= suspects for lines in caller.failing_runs)


def _share_a_fault(first: FunctionReport, second: FunctionReport) -> bool:
    is_elsewhere = first.fault_lines and not first.fault_lines & first.own_lines
    return bool(is_elsewhere) and first.fault_lines == second.fault_lines
