"""A fault in words: for people, for programs, and for CI."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..bridge.languages import Language, Place, near
from ..bridge.values import brief
from .check import Flaw, Judgement
from .report import Fault

SUMMARIES = {
    "value": "gives a wrong {result}",
    "shape": "gives the wrong shape as {its_result}",
    "type": "gives the wrong type as {its_result}",
    "missing": "gives no {result}",
    "changed": "changes its argument {result} in place",
}


def summary(flaw: Flaw) -> str:
    """It follows the function's name."""
    problem, bad = flaw.problem, f"a bad {flaw.path or 'pair of sizes'}"
    if flaw.kind == "refusal" and problem:
        return f"does not refuse {bad}, but fails: {problem.message}"
    if flaw.kind == "refusal":
        return f"refuses {bad} {flaw.detail}" if flaw.detail else f"accepts {bad}"
    if problem:
        return problem.message if problem.ends_process else f"fails: {problem.message}"
    if flaw.kind == "text":
        return flaw.detail
    names = {"result": flaw.path or "result", "its_result": flaw.path or "its result"}
    text = SUMMARIES[flaw.kind].format(**names)
    if flaw.kind == "missing" and flaw.detail:
        return f"{text}: if {flaw.detail} is its new name, change it back"
    return f"{text}: {flaw.detail}" if flaw.detail else text


def details(fault: Fault) -> dict[str, Any]:
    """The fields of its JSON."""
    shown, side = fault.shown, fault.blame[0]
    arguments = shown.case.arguments if shown else {}
    case = ", ".join(f"{name} = {brief(value)}" for name, value in arguments.items())
    return {
        "function": fault.function,
        "blame": fault.blame,
        "summary": summary(fault.flaw),
        "places": [place._asdict() for place in fault.places],
        "case": case or ("as the files stand" if shown else ""),
        "first_wrong_step": fault.first_wrong_step,
        "position": position(fault),
        "expected": _expected(shown, fault.flaw, side) if shown else "",
        "got": {s: _got(shown, fault.flaw, s) for s in shown.replies} if shown else {},
        "mistake": fault.diagnosis.mistake,
        "hint": fault.diagnosis.hint,
        "reproduce": fault.reproduce,
        "replay": fault.replay,
    }


def position(fault: Fault) -> list[int]:
    """Of the wrong element, from 1; empty if there is just one."""
    if fault.flaw.kind != "value" or not fault.shown:
        return []
    shape = fault.shown.expected[fault.blame[0]][fault.flaw.path].value.squeeze().shape
    return [int(k) + 1 for k in np.unravel_index(fault.flaw.index, shape)]


def _expected(shown: Judgement, flaw: Flaw, side: Language) -> str:
    if shown.case.refusal:
        return "an error that names the argument and the value, in the same words"
    if flaw.kind not in ("value", "shape"):
        return ""
    right = shown.expected[side][flaw.path]
    if flaw.kind == "shape":
        return f"the shape {right.value.shape}"
    tolerance = right.tolerance.flat[flaw.index]
    within = f" (within {tolerance:.1e})" if 0 < tolerance < np.inf else ""
    return brief(right.value.flat[flaw.index]) + within


def _got(shown: Judgement, flaw: Flaw, side: Language) -> str:
    if problem := shown.replies[side].problem:
        return problem.message
    if flaw.kind in ("text", "changed"):
        return ""
    if (got := shown.results.get(side, {}).get(flaw.path)) is None:
        outputs = shown.replies[side].outputs
        return (
            ", ".join(map(brief, outputs))
            if flaw.kind in ("refusal", "problem")
            else "nothing"
        )
    if isinstance(got, np.ndarray) and flaw.kind == "value" and flaw.index < got.size:
        return brief(got.flat[flaw.index])
    if isinstance(got, np.ndarray) and flaw.kind == "shape" and 1 < got.size <= 16:
        return f"{brief(got)}, of shape {got.shape}"
    return brief(got)


def title(fault: Fault) -> str:
    sides = " and ".join(language.title() for language in fault.blame)
    sides = f"both {sides}" if len(fault.blame) > 1 else sides
    return f"{fault.function}, in {sides}, {summary(fault.flaw)}"


def explanation(fault: Fault) -> list[str]:
    """The rows below its title."""
    told, step = details(fault), fault.first_wrong_step
    rows = [
        ("where", ", ".join(f"{near(file)}:{line}" for file, line in fault.places)),
        ("case", told["case"]),
        ("step", "" if step is None else f"{step} is the first step that goes wrong"),
        (
            "position",
            told["position"]
            and f"({', '.join(map(str, told['position']))}), counted from 1",
        ),
        ("expected", told["expected"]),
        *((side.title(), got) for side, got in told["got"].items()),
        *((name, told[name]) for name in ("mistake", "hint")),
        *((f"in {side.title()}", line) for side, line in fault.reproduce.items()),
        ("replay", fault.replay),
    ]
    return [f"  {label:<10} {text}" for label, text in rows if text]


def junit(
    name: str,
    properties: Mapping[str, object],
    tests: Iterable[tuple[str, float, str, list[str]]],
) -> bytes:
    """Each test is its name, its seconds, and a verdict with lines if it failed."""
    from junitparser import Failure, JUnitXml, TestCase, TestSuite

    def printable(text: str) -> str:  # XML has no place for control characters
        return "".join(filter(str.isprintable, text))

    suite = TestSuite(name)
    for key, value in properties.items():
        suite.add_property(key, printable(str(value)))
    for test, seconds, verdict, lines in tests:
        case = TestCase(printable(test), name.replace(" ", "."), round(seconds, 3))
        if verdict:
            failure = Failure(printable(verdict))
            failure.text = "\n".join(map(printable, lines))
            case.result = [failure]
        suite.add_testcase(case)
    document = JUnitXml()
    document.add_testsuite(suite)
    return bytes(document.tostring())  # type: ignore[no-untyped-call]


def annotation(heading: str, places: Sequence[Place], lines: list[str]) -> str:
    """GitHub Actions shows this beside the line at fault."""

    def escaped(text: object, special: str = "%\r\n") -> str:
        return "".join(f"%{ord(c):02X}" if c in special else c for c in str(text))

    properties: dict[str, object] = {}
    for file, line in places[:1]:
        properties = {"file": _in_repository(file), "line": line}
    properties["title"], special = heading, "%\r\n:,"
    head = ",".join(f"{key}={escaped(v, special)}" for key, v in properties.items())
    return f"::error {head}::" + escaped("\n".join(lines))


def _in_repository(file: Path) -> Path:
    """GitHub reads a path from the top of the repository, wherever the step ran."""
    tops = [folder for folder in file.parents if (folder / ".git").exists()]
    if workspace := os.environ.get("GITHUB_WORKSPACE"):
        tops.append(Path(workspace).resolve())
    inside = (file.relative_to(top) for top in tops if file.is_relative_to(top))
    return next(inside, near(file))
