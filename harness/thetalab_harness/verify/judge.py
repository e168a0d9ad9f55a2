"""Judge what the twins gave for one case."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from ..bridge.calls import Outcome, Problem
from ..bridge.sources import LANGUAGES, Language
from ..reference import Array, Expected, Fields
from ..reference.printed import printed_numbers
from .check import Case, Check, Misprint, Refusal

Kind = Literal["value", "form", "text", "refusal", "problem"]


@dataclass(frozen=True)
class Finding:
    """One thing that one twin got wrong. The summary follows the function's name."""

    kind: Kind
    summary: str
    field: str = ""
    index: int = 0  # of the first wrong element, counted by rows
    problem: Problem | None = None
    either: bool = False  # the twins differ, and nothing says which is right
    misprint: Misprint | None = None


@dataclass
class Judgement:
    case: Case
    outcomes: Mapping[Language, Outcome]
    findings: dict[Language, Finding] = field(default_factory=dict)
    expected: dict[Language, Fields] = field(default_factory=dict)
    # The largest error in tolerances: of each twin, and "between" the two.
    worst: dict[str, float] = field(default_factory=dict)
    unjudged: list[str] = field(default_factory=list)  # compared between the twins only


def foresee(check: Check, case: Case) -> Fields | None:
    """The right answer, where it can be had before the twins have run."""
    if case.promise:
        return {"": Expected(1)}
    if case.refusal or check.follows_outcome:
        return None
    return check.solve(check.problem(case.call.arguments, Outcome()))


def judge(
    check: Check,
    case: Case,
    outcomes: Mapping[Language, Outcome],
    foreseen: Fields | None,
) -> Judgement:
    judgement = Judgement(case, outcomes)
    errors: dict[Language, Array] = {}
    for language, outcome in outcomes.items():
        if case.refusal:
            finding = _refusal(case.refusal, outcome, language)
        elif outcome.problem:
            finding = _problem(outcome.problem)
        else:
            expected = judgement.expected[language] = foreseen or check.solve(
                check.problem(case.call.arguments, outcome)
            )
            finding, errors[language] = _results(
                check, case, outcome, expected, language
            )
            judgement.worst[language] = float(abs(errors[language]).max(initial=0))
        if finding and case.promise and finding.kind == "value":
            finding = Finding("form", f"does not {case.promise}")
        if finding:
            judgement.findings[language] = finding

    if len(errors) == 2 and errors["octave"].shape == errors["python"].shape:
        judgement.worst["between"] = _between(errors["octave"], errors["python"])
    if len(outcomes) == 2 and not judgement.findings:
        judgement.findings = _differences(check, case, outcomes)
        judgement.unjudged = (
            ["the refusals' wording"]
            if case.refusal
            else check.unjudged(case.call, outcomes["octave"])
        )
    return judgement


def _problem(problem: Problem) -> Finding:
    summary = (
        f"fails: {problem.message}" if problem.kind == "error" else problem.message
    )
    return Finding("problem", summary, problem=problem)


def _results(
    check: Check, case: Case, outcome: Outcome, expected: Fields, language: Language
) -> tuple[Finding | None, Array]:
    """The first thing that is wrong, and the error of every number."""
    finding, errors, results = None, [], check.results(outcome)
    for name, right in expected.items():
        if name not in results:
            return Finding("form", _absence(name, expected, outcome), name), np.zeros(0)
        got, odd_type = results[name], outcome.odd_types.get(name)
        if flaw := _form(check, got, odd_type, right.value.shape, language):
            summary = f"{flaw} as {name or 'its result'}"
            return Finding("form", summary, name), np.zeros(0)
        error = right.error(got.reshape(right.value.shape)).ravel()
        errors.append(error)
        if not finding and (wrong := abs(error) > 1).any():
            summary = f"gives a wrong {name or 'result'}"
            finding = Finding("value", summary, name, int(wrong.argmax()))
    if not finding and (misprint := check.misprint(case.call, outcome)):
        finding = Finding("text", misprint.summary, misprint=misprint)
    return finding, np.concatenate(errors)


def _absence(name: str, expected: Fields, outcome: Outcome) -> str:
    if not name:
        return "gives several fields in place of one result"
    right = expected[name]
    for other, got in outcome.values.items():
        fits = got.size == right.value.size and right.accepts(got.ravel())
        if fits and other and other not in expected:
            return f"gives no {name}: if {other} is its new name, change it back"
    return f"gives no {name}: it must keep that name"


def _form(
    check: Check,
    got: Array,
    odd_type: str | None,
    shape: tuple[int, ...],
    language: Language,
) -> str | None:
    if odd_type and (check.exact_forms or np.isnan(got).any()):
        return f"gives the wrong type, {odd_type} and not real doubles,"
    if language == "octave" and len(shape) < 2:
        length = shape[0] if shape else 1
        shape = (length, 1) if check.column else (1, length)
    if got.shape != shape and (check.exact_forms or got.size != np.prod(shape)):
        return f"gives the wrong shape, {got.shape} and not {shape},"
    return None


@np.errstate(invalid="ignore")
def _between(octave: Array, python: Array) -> float:
    """Two right answers may be two tolerances apart."""
    return float(np.where(octave == python, 0, abs(octave - python) / 2).max(initial=0))


def _refusal(refusal: Refusal, outcome: Outcome, language: Language) -> Finding | None:
    what = f"a bad {refusal.argument or 'pair of sizes'}"
    if not (problem := outcome.problem):
        return Finding("refusal", f"accepts {what}")
    if problem.kind != "error":
        return _problem(problem)
    wanted = "thetalab:" if language == "octave" else "ValueError"
    if not problem.identifier.startswith(wanted):
        return Finding(
            "refusal",
            f"does not refuse {what}, but fails: {problem.message}",
            problem=problem,
        )

    numbers = [str(number.value) for number in printed_numbers(problem.message)]
    first = 1 if language == "octave" else 0
    named = {
        "the argument": re.search(rf"\b{refusal.argument}\b", problem.message),
        "the value": refusal.value is None or str(float(refusal.value)) in numbers,
        "the position": refusal.position is None
        or f"position {refusal.position + first}" in problem.message,
    }
    for part, found in named.items():
        if not found:
            return Finding("refusal", f"refuses {what} without naming {part}")
    return None


def _differences(
    check: Check, case: Case, outcomes: Mapping[Language, Outcome]
) -> dict[Language, Finding]:
    """Words have no reference: the twins must simply use the same ones."""
    octave, python = outcomes["octave"], outcomes["python"]
    if octave.problem and python.problem and case.refusal:
        words = {
            re.sub(r"position \d+", "", problem.message)
            for problem in (octave.problem, python.problem)
        }
        summary = f"refuses a bad {case.refusal.argument or 'size'} in different words"
        return dict.fromkeys(
            LANGUAGES if len(words) > 1 else (),
            Finding("refusal", summary, either=True),
        )
    blamed = check.disagreement(octave, python)
    return {
        side: Finding("text", clue.summary, either=len(blamed) > 1, misprint=clue)
        for side, clue in blamed.items()
    }
