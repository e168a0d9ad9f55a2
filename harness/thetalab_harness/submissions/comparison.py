"""Compare a student's results with the model's, by the engine that `compare` uses."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from ..bridge.calls import Reply
from ..bridge.languages import Code, Language
from ..bridge.values import Opaque, Value, as_typed, brief, literal
from ..engine.conventions import Conventions
from ..engine.pairing import Leaf
from ..engine.search import usual_cases
from ..engine.shrink import Shrinker
from ..engine.sides import ROLES, Case, Role, Side
from ..engine.tally import Failure, Tally, error_of
from ..engine.trials import Contest, Tolerance, Trial
from ..inputs.base import Inputs, arrays_in, count_elements
from .exercises import Part

SHRINKING_SECONDS = 3

type Answerer = Callable[[Sequence[Case]], list[Reply]]


class DirectSide(Side):
    """A side whose cases a function answers, in the caller's thread."""

    def __init__(self, role: Role, language: Language, answer: Answerer) -> None:
        self.role, self.language, self.answer = role, language, answer

    def submit_cases(self, cases: Sequence[Case], *_: object) -> Future[list[Reply]]:
        future = Future[list[Reply]]()
        future.set_result(self.answer(cases) if cases else [])
        return future


class Outcome(NamedTuple):
    """What a comparison showed."""

    status: Literal["agree", "differ", "maybe rounding", "too few"]
    failure: Failure | None = None  # the smallest, unless they agree


def make_contest(
    part: Part,
    inputs: Inputs,
    sides: Sequence[tuple[Language, Answerer]],
    pair: Callable[[Reply, Reply], Iterable[Leaf]],
    aliases: Mapping[str, str] = {},
) -> Contest:
    """A contest between the model and a student, in that order."""
    is_backwards = [language for language, _ in sides] == ["python", "octave"]
    return Contest(
        {
            role: DirectSide(role, *side)
            for role, side in zip(ROLES, sides, strict=True)
        },
        inputs,
        pair,
        Conventions(part.allow, aliases, "reference" if is_backwards else "candidate"),
        part.tolerance,
        given_up={"rounding"},  # the drivers cannot change its direction
    )


def draw_cases(inputs: Inputs, count: int, seed: int = 0) -> list[Case]:
    """The first cases that `compare` would try."""
    contest = Contest(
        {}, inputs, lambda *_: (), Conventions((), {}, ""), Tolerance(0, 0)
    )
    return list(islice(usual_cases(contest, seed, skips_repeats=True), count))


def conclude(contest: Contest, trials: Sequence[Trial], may_shrink: bool) -> Outcome:
    """Weigh the trials by the rule for equal values."""
    tally = Tally(contest)
    tally.add(sorted(trials, key=_size))
    tally.finish()
    findings = list(tally.findings.values())
    if failures := [
        f for each in findings if each.status != "maybe rounding" for f in each.failures
    ]:
        smallest = min(failures, key=lambda failure: _size(failure[0]))
        if may_shrink:
            shrinker = Shrinker(contest, smallest, SHRINKING_SECONDS)
            shrinker.make_smaller()
            smallest = shrinker.make_rounder()
        return Outcome("differ", smallest)
    for finding in findings:
        # Such as 1e-17 for 0, in a result that is usually near 1.
        failure = finding.largest_failure()
        leaves = [
            t.leaves[failure[1].path] for t in trials if failure[1].path in t.leaves
        ]
        sizes = [
            abs(x + 0.0).max(initial=0)
            for x in arrays_in([e.reference for e in leaves])
        ]
        if error_of(failure) > contest.tolerance.rtol * np.nanmedian(sizes):
            return Outcome("maybe rounding", failure)
    return Outcome("agree" if tally.has_enough else "too few")


def _size(trial: Trial) -> tuple[int, float]:
    arguments = trial.case.arguments
    total = sum(abs(array + 0.0).sum() for array in arrays_in(arguments))
    return count_elements(arguments), float(total)


def shown(value: Value, language: Language) -> str:
    """A value for a message, in the student's language."""
    if isinstance(value, Code):
        return value.text(language)
    if value is None or isinstance(value, Opaque):
        return "nothing" if value is None else brief(value)
    if isinstance(value, float | np.ndarray) and np.size(value) == 1:
        number = np.asarray(value).item()
        return f"{number:.10g}".replace("nan", "NaN").replace("inf", "Inf")
    if (
        isinstance(value, np.ndarray)
        and value.size <= 16
        and not np.iscomplexobj(value)
    ):
        short = np.vectorize(lambda x: as_typed(float(f"{x:.10g}")), [object])(value)
        if language == "python":
            return str(short.squeeze().tolist())
        return literal(short.astype(float), "octave")
    return brief(value)


def difference(failure: Failure, language: Language) -> tuple[str, str]:
    """The right value and the student's, as a message shows them."""
    trial, mismatch = failure
    _, right, theirs = trial.leaves[mismatch.path]
    if mismatch.kind == "shape":
        return _size_in_words(right), _size_in_words(theirs)
    if mismatch.gaps is not None and right.size > 16:
        index = int(mismatch.gaps.argmax())
        first, second = (
            shown(np.asarray(x.flat[index]), language) for x in (right, theirs)
        )
        return f"{first} as entry {index + 1} of {right.size}", second
    if isinstance(right, np.ndarray) and isinstance(theirs, np.ndarray):
        right = right.reshape(theirs.shape)
    return shown(right, language), shown(theirs, language)


def _size_in_words(array: Value) -> str:
    if array.size <= 1:
        return "one number" if array.size else "no number"
    return f"{' by '.join(map(str, array.squeeze().shape))} numbers"
