"""Judge what the two sides gave for one case."""

import re
from collections.abc import Mapping

import numpy as np

from ..bridge.calls import Reply
from ..bridge.languages import LANGUAGES, Language
from .check import Case, Check, Flaw, Judgement, Refusal, Results
from .expected import Array, Fields
from .printed import printed_numbers


def judge(
    check: Check,
    case: Case,
    replies: Mapping[Language, Reply],
    known: Fields | None = None,
) -> Judgement:
    """`known` is the right answer, if it was worked out in advance."""
    judgement = Judgement(case, replies)
    if case.refusal:
        _judge_refusal(judgement, case.refusal)
        return judgement
    problems = {side: reply.problem for side, reply in replies.items() if reply.problem}
    judgement.flaws = {side: Flaw("problem", problem=p) for side, p in problems.items()}

    results = judgement.results = check.results(
        {side: reply for side, reply in replies.items() if side not in problems}
    )
    errors: dict[Language, Array] = {}
    for side in results:
        expected = judgement.expected[side] = known or check.expect(case, results[side])
        known = None if check.reference_needs_results else expected
        flaw = _misfit(results[side], expected)
        flaw = flaw or check.form_flaw(judgement, side)
        if changed := replies[side].changed:
            flaw = Flaw("changed", changed)
        if not flaw:
            flaw, errors[side] = _wrong_value(results[side], expected)
            judgement.worst[side] = float(abs(errors[side]).max(initial=0))
        if flaw := flaw or check.text_flaw(judgement, side):
            judgement.flaws[side] = flaw

    if len(errors) == 2 and errors["octave"].shape == errors["python"].shape:
        judgement.worst["between"] = _between(errors["octave"], errors["python"])
    if len(replies) == 2 and not judgement.flaws:
        check.compare_sides(judgement)
    return judgement


def _misfit(results: Results, expected: Fields) -> Flaw | None:
    """A result that is missing, or is of another kind or shape, axes of 1 aside."""
    for path, right in expected.items():
        if path not in results:
            renamed = (
                other
                for other, got in results.items()
                if other
                and other not in expected
                and right.fits(got)
                and right.accepts(got.reshape(right.value.shape))
            )
            return Flaw("missing", path, detail=next(renamed, "") if path else "")
        if not right.fits(got := results[path]):
            alike = isinstance(got, np.ndarray) and right.value.dtype != object
            return Flaw("shape" if alike else "type", path)
    return None


def _wrong_value(results: Results, expected: Fields) -> tuple[Flaw | None, Array]:
    """The first element that is wrong, and the error of every one."""
    flaw, errors = None, [np.zeros(0)]
    for path, right in expected.items():
        errors.append(right.error(np.reshape(results[path], right.value.shape)).ravel())
        if not flaw and (wrong := abs(errors[-1]) > 1).any():
            flaw = Flaw("value", path, int(wrong.argmax()))
    return flaw, np.concatenate(errors)


@np.errstate(invalid="ignore")
def _between(octave: Array, python: Array) -> float:
    """Two right answers may be two tolerances apart."""
    return float(np.where(octave == python, 0, abs(octave - python) / 2).max(initial=0))


def _judge_refusal(judgement: Judgement, refusal: Refusal) -> None:
    for side, reply in judgement.replies.items():
        if flaw := _refusal_flaw(refusal, reply, side):
            judgement.flaws[side] = flaw
    # Words have no reference: the sides must simply use the same ones.
    judgement.notes = ["the refusals' wording"]
    messages = (r.problem.message for r in judgement.replies.values() if r.problem)
    words = {re.sub(r"^\w+Error: |position \d+", "", message) for message in messages}
    if len(words) > 1 and not judgement.flaws:
        flaw = Flaw(
            "refusal", refusal.argument, detail="in different words", mutual=True
        )
        judgement.flaws = dict.fromkeys(LANGUAGES, flaw)


def _refusal_flaw(refusal: Refusal, reply: Reply, side: Language) -> Flaw | None:
    if not (problem := reply.problem):
        return Flaw("refusal", refusal.argument)
    if problem.kind != "error":
        return Flaw("problem", problem=problem)
    if not problem.identifier.startswith(refusal.identifier.text(side)):
        return Flaw("refusal", refusal.argument, problem=problem)

    numbers = [str(number.value) for number in printed_numbers(problem.message)]
    position = (refusal.position or 0) + (side == "octave")
    named = {
        "argument": re.search(rf"\b{refusal.argument}\b", problem.message),
        "value": refusal.value is None or str(float(refusal.value)) in numbers,
        "position": refusal.position is None
        or f"position {position}" in problem.message,
    }
    for part, found in named.items():
        if not found:
            return Flaw(
                "refusal", refusal.argument, detail=f"without naming the {part}"
            )
    return None
