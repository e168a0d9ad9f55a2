"""What a comparison comes to: agree, differ, error or inconclusive, and why."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ..bridge.languages import near
from ..bridge.values import brief
from ..verify import words
from ..verify.check import Judgement
from ..verify.judge import BOTH_FAIL
from ..verify.report import CheckResult, Fault
from .port_check import NOTHING, OPAQUE, UNSHARED, UNSTABLE, PortCheck, is_opaque
from .script_check import ScriptCheck

ENOUGH = 0.25  # of the cases must count
REMEDIES = {
    BOTH_FAIL: "Change the INPUTs so that both sides accept them.",
    NOTHING: "Return the results, or choose INPUTs that leave none empty or NaN.",
    OPAQUE: "Return numbers, texts, lists or records, or use assert_agree's adapt=.",
    UNSHARED: "Draw it from rand or randn on both sides, or pass it in as an argument.",
    UNSTABLE: "Choose INPUTs with no ties and a better condition, or raise --rtol.",
}


@dataclass(frozen=True)
class Comparison:
    name: str
    result: Literal["agree", "differ", "error", "inconclusive"]
    message: str
    seed: int
    tally: CheckResult
    fault: Fault | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return self.result == "agree"

    def lines(self) -> list[str]:
        problem = self.fault and self.fault.flaw.problem
        without = ["expected"]
        if problem and problem.kind == "load":  # no case is to blame
            without += ["case", "Octave", "Python", "in Octave", "in Python"]
        rows = words.explanation(self.fault, without) if self.fault else []
        return [f"{self.result}: {self.message}", *rows, *self.notes]

    def as_json(self) -> dict[str, Any]:
        told = words.details(self.fault) if self.fault else {}
        return {
            "passed": self.passed,
            "result": self.result,
            "cases": self.tally.cases,
            "seed": self.seed,
            "message": self.message,
            "mistake": told.get("mistake") or None,
            "output": (self.fault and self.fault.flaw.path) or None,
            **{
                key: told.get(key) or None
                for key in ("hint", "case", "position", "got", "places", "reproduce")
            },
            "set_aside": self.tally.set_aside,
            "notes": self.notes,
        }

    def as_junit(self) -> bytes:
        verdict = "" if self.passed else self.lines()[0]
        test = (self.name, self.tally.seconds, verdict, self.lines())
        return words.junit("thetalab compare", {"seed": self.seed}, [test])


def conclude(check: PortCheck, tally: CheckResult) -> Comparison:
    seed, aside = check.options.seed, tally.set_aside
    notes = [
        f"Set aside: {_cases(count)} in which {why}." for why, count in aside.items()
    ]
    if isinstance(check, ScriptCheck):
        notes += [
            f"Left out: {path}, as {why}." for path, why in check.left_out.items()
        ]
    if UNSTABLE in aside and not tally.faults:
        notes.append(
            f"The two differ there. {_example(tally.first_set_aside[UNSTABLE])}".strip()
        )
    if any(
        fault.shown and fault.shown.replies["python"].random for fault in tally.faults
    ):
        notes.append("Run by themselves, the two lines draw other random numbers.")
    notes += check.inputs.advice()

    # That a side cannot run at all matters more than what the other does.
    for fault in sorted(tally.faults, key=_is_a_difference):
        result: Any = "differ" if _is_a_difference(fault) else "error"
        return Comparison(
            check.name, result, _headline(check, fault), seed, tally, fault, notes
        )

    # What cannot be compared is not made up for by the cases in which it is absent.
    blocking = [why for why in (OPAQUE, UNSHARED) if why in aside]
    if blocking or tally.cases < max(ENOUGH * check.cases, 1):
        why = blocking[0] if blocking else max(aside, key=aside.__getitem__)
        remedy = REMEDIES[why]
        if why == NOTHING and not check.octave.function:
            remedy = "Give the results the same names in both scripts, or print them."
        counted = f"{tally.cases:,} of {_cases(check.cases)} could be compared"
        message = f"{counted}: {why}. {_example(tally.first_set_aside[why])}{remedy}"
        return Comparison(check.name, "inconclusive", message, seed, tally, None, notes)

    files = f"{near(check.octave.file)} and {check.python.label}"
    what = _cases(tally.cases) + _compared(tally.first_case)
    message = f"{files} agree in {what}, within {check.options.rtol:g} (seed {seed})."
    return Comparison(check.name, "agree", message, seed, tally, None, notes)


def _cases(count: int) -> str:
    return f"{count:,} case{'s' * (count != 1)}"


def _compared(first: Judgement | None) -> str:
    paths = (
        [path.split(".")[0].split("{")[0] for path in first.results["octave"]]
        if first
        else []
    )
    names = [path for path in dict.fromkeys(paths) if not path.startswith("printed")]
    parts = names[:8] + [f"{len(names) - 8} more"] * (len(names) > 8)
    if printed := sum(path.startswith("printed") for path in paths):
        parts.append(f"{printed} printed number{'s' * (printed > 1)}")
    return f" on {', '.join(parts)}" if parts else ""


def _is_a_difference(fault: Fault) -> bool:
    return not fault.flaw.problem or fault.flaw.problem.kind == "error"


def _headline(check: PortCheck, fault: Fault) -> str:
    flaw, side = fault.flaw, fault.blame[0].title()
    if problem := flaw.problem:
        verb = {
            "load": "cannot be loaded: ",
            "error": "alone fails: ",
            "stop": "stops: ",
        }
        return f"{side} {verb.get(problem.kind, '')}{problem.message.rstrip('.')}."
    names = check.octave.function.outputs if check.octave.function else []
    own = {f"out{k}": name for k, name in enumerate(names, 1) if name != "varargout"}
    first = flaw.path.split(".")[0].split("{")[0]
    output = flaw.path + (
        f" ({own[first]}{flaw.path[len(first) :]})" if first in own else ""
    )
    return {
        "value": f"The values of {output} differ.",
        "shape": f"The shapes of {output} differ.",
        "type": f"The kinds of {output} differ.",
        "missing": f"Python gives no {output}.",
        "extra": f"Octave gives no {output}.",
        "changed": f"Python changes its argument {flaw.path}.",
    }[flaw.kind]


def _example(judgement: Judgement) -> str:
    failed = [
        f"{side.title()}: {r.problem.message.rstrip('.')}. "
        for side, r in judgement.replies.items()
        if r.problem
    ]
    opaque = [
        f"{side.title()}'s {path} is {brief(value)}. "
        for side, found in judgement.results.items()
        for path, value in found.items()
        if is_opaque(value)
    ]
    if law := judgement.replies["python"].unshared:
        return f"Python draws from {law}. "
    case = ", ".join(f"{k} = {brief(v)}" for k, v in judgement.case.arguments.items())
    return (f"For example, {case}. " if 0 < len(case) < 120 else "") + "".join(
        failed + opaque[:1]
    )
