"""A report for people, for programs, and for CI."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

from .classroom import LEFT_OUT
from .plan import near
from .report import CheckResult, Fault, Report

COLUMNS = ("octave", "python", "between")
NAMES = {"octave": "Octave", "python": "Python", "numpy": "NumPy", "scipy": "SciPy"}


def verdict(check: CheckResult) -> str:
    if check.passed:
        return "ok"
    text = f"FAIL: {' and '.join(side.title() for side in check.blame)}"
    return f"{text} (through {', '.join(check.caused_by)})" if check.caused_by else text


def errors(check: CheckResult) -> list[str]:
    """The worst errors as shares of their tolerances."""
    worst = (check.worst.get(column) for column in COLUMNS)
    return ["-" if w is None else f"{w:.2f}" if w < 100 else f"{w:.0e}" for w in worst]


def versions(report: Report) -> str:
    return ", ".join(
        f"{NAMES.get(name, name)} {v}" for name, v in report.versions.items()
    )


def table(report: Report) -> list[str]:
    row = "{:<23}{:>11} {:>7}{:>7}{:>8}  {}".format
    return [
        f"{'worst error / tolerance':>57}",
        row("check", "cases", "Octave", "Python", "between", "verdict"),
        *(row(c.name, f"{c.cases:,}", *errors(c), verdict(c)) for c in report.checks),
    ]


def summary(report: Report) -> list[str]:
    failed = sum(not check.passed for check in report.checks)
    checks = f"{len(report.checks)} check{'s' * (len(report.checks) > 1)}"
    outcome = f"FAILED: {failed} of {checks}" if failed else "Passed"
    lines = [f"{outcome}, {report.cases:,} cases, seed {report.seed}"]
    if report.classroom:
        lines.append(f"--classroom left out {LEFT_OUT}.")
    if report.passes_classroom:
        lines.append(
            f"It fails only on what --classroom leaves out: {LEFT_OUT}. If your "
            "course needs none of those, run `thetalab verify --classroom`."
        )
    twins_only = dict.fromkeys(x for check in report.checks for x in check.twins_only)
    if twins_only:
        lines.append(f"Compared only between the twins: {'; '.join(twins_only)}.")
    return [
        *lines,
        f"Checked {report.sources.octave} and {report.sources.python}",
        versions(report),
    ]


def _in_repository(file: Path) -> Path:
    """GitHub reads a path from the top of the repository, wherever the step ran."""
    tops = [folder for folder in file.parents if (folder / ".git").exists()]
    if workspace := os.environ.get("GITHUB_WORKSPACE"):
        tops.append(Path(workspace).resolve())
    inside = (file.relative_to(top) for top in tops if file.is_relative_to(top))
    return next(inside, near(file))


def explanation(fault: Fault) -> list[str]:
    step = fault.first_wrong_step
    rows = [
        (
            "where",
            ", ".join(f"{near(place.file)}:{place.line}" for place in fault.places),
        ),
        ("case", fault.case),
        ("step", "" if step is None else f"{step} is the first step that goes wrong"),
        ("expected", fault.expected),
        *((side.title(), got) for side, got in fault.got.items()),
        ("mistake", fault.mistake),
        ("hint", fault.hint),
        *((f"in {side.title()}", line) for side, line in fault.reproduce.items()),
        ("replay", fault.replay),
    ]
    return [fault.title, *(f"  {label:<10} {text}" for label, text in rows if text)]


def as_json(report: Report) -> dict[str, Any]:
    return {
        "passed": report.passed,
        "seed": report.seed,
        "cases": report.cases,
        "classroom": report.classroom,
        "passes_classroom": report.passes_classroom,
        "octave_version": report.versions["octave"],
        "versions": report.versions,
        "octave_dir": report.sources.octave,
        "python_dir": report.sources.python,
        "checks": [
            {**asdict(check), "passed": check.passed} for check in report.checks
        ],
    }


def in_words(report: Report) -> dict[str, Any]:
    """The JSON with its texts added, for the page."""
    document = as_json(report)
    for entry, check in zip(document["checks"], report.checks, strict=True):
        entry.update(verdict=verdict(check), errors=errors(check))
    faults = ["\n".join(explanation(fault)) for fault in report.faults]
    return document | {"faults": faults, "versions": versions(report)}


def as_junit(report: Report) -> bytes:
    from junitparser import Failure, JUnitXml, TestCase, TestSuite

    suite = TestSuite("thetalab verify")
    folders = {"octave_dir": report.sources.octave, "python_dir": report.sources.python}
    for name, value in ({"seed": report.seed} | folders | report.versions).items():
        suite.add_property(name, str(value))
    for check in report.checks:
        case = TestCase(check.name, "thetalab.verify", round(check.seconds, 3))
        if not check.passed:
            failure = Failure(verdict(check))
            lines = (line for fault in check.faults for line in explanation(fault))
            # XML has no place for the control characters that a twin may print.
            failure.text = "\n".join("".join(filter(str.isprintable, x)) for x in lines)
            case.result = [failure]
        suite.add_testcase(case)
    document = JUnitXml()
    document.add_testsuite(suite)
    return bytes(document.tostring())  # type: ignore[no-untyped-call]


def annotations(report: Report) -> list[str]:
    """GitHub Actions shows these beside the lines at fault."""

    def escaped(text: object, special: str = "%\r\n") -> str:
        return "".join(f"%{ord(c):02X}" if c in special else c for c in str(text))

    lines = []
    for fault in report.faults:
        properties: dict[str, object] = {"title": f"thetalab verify: {fault.function}"}
        if fault.places:
            properties = {
                "file": _in_repository(fault.places[0].file),
                "line": fault.places[0].line,
            } | properties
        special = "%\r\n:,"
        head = ",".join(f"{key}={escaped(v, special)}" for key, v in properties.items())
        lines.append(f"::error {head}::" + escaped("\n".join(explanation(fault))))
    return lines
