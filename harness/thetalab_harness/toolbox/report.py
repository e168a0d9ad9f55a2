"""The result for a toolbox as text, as JSON and as JUnit XML."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..compare.verdict import count_of
from ..verify.words import junit
from .rows import FunctionReport
from .run import ToolboxReport

HEADINGS = ("Function", "Result", "Cases", "Octave lines", "Python lines", "")
RESULTS = ("agree", "differ", "error", "inconclusive", "unchecked")


def table_row(function: FunctionReport) -> tuple[str, ...]:
    """The cells of one function, under `HEADINGS`."""
    fields = function.fields
    reached = [
        f"{side['reached']} of {side['total']}" for side in fields["lines"].values()
    ]
    remark = "in skip" if function.is_skipped else fields["mistake"] or ""
    if function.caused_by:
        remark = f"through {', '.join(function.caused_by)}"
    if not fields["cases"]:
        return function.name, function.result, "", "", "", remark
    return function.name, function.result, f"{fields['cases']:,}", *reached, remark


def table(report: ToolboxReport) -> list[str]:
    """A line of headings, and a line for each function."""
    rows = [HEADINGS, *map(table_row, report.functions)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if 2 <= k <= 4 else cell.ljust(width)
            for k, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]


def details(report: ToolboxReport) -> Iterator[list[str]]:
    """The lines on each function that fails by itself. The unchecked ones come last."""
    failing = [each for each in report.functions if not (each.passed or each.caused_by)]
    for each in failing:
        if each.result != "unchecked":
            yield [f"{each.name}: {each.lines[0]}", *each.lines[1:]]
    if unchecked := [each for each in failing if each.result == "unchecked"]:
        lines = [f"  {each.name}: {each.fields['message']}" for each in unchecked]
        advice = (
            "Give examples with --examples, or write a compare.toml with --save and "
            "complete it."
        )
        yield ["Unchecked:", *lines, *([] if report.is_replay else [advice])]


def never_ran(report: ToolboxReport) -> list[str]:
    """For each function that agrees, the lines of which that says nothing."""
    lines = [
        f"  {each.name}: {line.split(maxsplit=2)[2]}"
        for each in report.functions
        if each.result == "agree"
        for line in each.lines
        if line.startswith("  never ran")
    ]
    return ["Lines that never ran, in functions that agree:", *lines] if lines else []


def summary(report: ToolboxReport) -> str:
    """The last line: how many functions have each result."""
    counts = Counter(each.result for each in report.functions if not each.is_skipped)
    parts = [f"{counts[result]} {result}" for result in RESULTS if counts[result]]
    if skipped := len(report.functions) - counts.total():
        parts.append(f"{skipped} in skip")
    outcome = "Passed" if report.passed else "Failed"
    if not counts:
        outcome += ", since nothing was checked"
    return (
        f"{outcome}. Of {count_of(len(report.functions), 'function')}: "
        f"{', '.join(parts)}."
    )


def as_json(report: ToolboxReport) -> dict[str, Any]:
    """The document that `--json` prints."""
    return {
        "passed": report.passed,
        "functions": [
            {
                "name": each.name,
                **each.fields,
                "skipped": each.is_skipped,
                "caused_by": each.caused_by,
            }
            for each in report.functions
        ],
        "notes": report.notes,
    }


def as_junit(report: ToolboxReport) -> bytes:
    """A JUnit report with a test for each function that is not skipped."""
    tests = [
        (each.name, each.seconds, "" if each.passed else each.lines[0], each.lines)
        for each in report.functions
        if not each.is_skipped
    ]
    return junit("thetalab compare", {"seed": report.seed}, tests)
