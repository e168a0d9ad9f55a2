"""Judge a student's function against the model solution."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ..bridge.calls import Reply
from ..bridge.languages import Language
from ..bridge.syntax import assignments, octave_functions, without_comments
from ..bridge.values import Value
from ..engine.pairing import Leaf, pair_outputs
from ..engine.sides import Case
from ..engine.tally import Failure
from ..engine.trials import OUTSIDE, Contest, Trial
from ..inputs.base import Inputs, arrays_in
from .calls import call_function
from .comparison import conclude, difference, make_contest, shown
from .errors import line_of, of_error, place_of, source_of
from .exercises import Exercise, Variant
from .files import Submission
from .models import FunctionModel, Models
from .required_names import judge_names
from .running.runner import Program
from .verdict import Remark, Verdict, not_done, note, wrong

CASES, FEWEST_CASES = 160, 20  # for a function, and for each of its lists of INPUTs
MANY = 0.4  # of the cases; if so many differ, rounding is not the cause
RAISES = re.compile(r"\b(raise|assert|error|validateattributes)\b")

type Caller = Callable[[Sequence[Sequence[Value]]], list[Reply]]


def arguments_of(case: Case, inputs: Inputs, language: Language) -> list[Value]:
    """The arguments of a case, as this language gets them."""
    return [inputs.given(name, v, language) for name, v in case.arguments.items()]


def cases_of(exercise: Exercise, models: Models) -> Iterator[tuple[Inputs, list[Case]]]:
    """Each source of arguments, with its cases."""
    count = max(CASES // len(exercise.inputs), FEWEST_CASES)
    for declared in exercise.inputs:
        inputs = models.inputs(exercise, declared)
        yield inputs, models.cases(inputs, count)


def is_outside_the_domain(reply: Reply, model: FunctionModel) -> bool:
    """True if the model fails or gives NaN or Inf, and its code does not mean to."""
    if reply.problem:
        source = source_of(reply.problem, model.program.staged)
        return not (source and RAISES.search(line_of(*source)))
    if _is_finite(reply):
        return False
    code = without_comments(model.submission.file.content.text, model.language)
    return not re.search(r"\b(nan|inf)\b", code, re.IGNORECASE)


def _many_differ(trials: Sequence[Trial]) -> bool:
    return sum(bool(trial.mismatches) for trial in trials) > max(MANY * len(trials), 5)


def _is_finite(reply: Reply) -> bool:
    arrays = arrays_in(reply.outputs)
    return not reply.problem and all(np.isfinite(array).all() for array in arrays)


def count_outputs(model: FunctionModel, replies: Sequence[Reply]) -> int:
    """How many results the model gives, which is how many are asked of Octave."""
    results = [reply.outputs[0] for reply in replies if reply.outputs]
    if model.language == "python" and results and isinstance(results[0], tuple):
        return len(results[0])
    return max(len(model.outputs), 1)


class FunctionJudge:
    """Judges one function."""

    def __init__(
        self, submission: Submission, program: Program, models: Models
    ) -> None:
        self.submission, self.program, self.models = submission, program, models
        self.exercise, self.language = submission.exercise, program.staged.language
        [self.part] = self.exercise.parts
        self.cases = list(cases_of(self.exercise, models))
        model = models.function(self.exercise)
        assert model
        self.model = model
        inputs, cases = self.cases[0]
        replies = model.call([arguments_of(c, inputs, model.language) for c in cases])
        self.outputs = count_outputs(model, replies)
        self._replies: dict[int, list[Reply]] = {}  # the student's, by list of INPUTs

    def verdict(self) -> Verdict:
        """By the model solution, or by another accepted one that it agrees with."""
        submission, remarks = self.submission, [self._against(self.model)]
        for accepted in self.exercise.accepted if remarks[0].result != "pass" else ():
            if self._equals(accepted):
                remarks = [self._right(), *map(note, filter(None, [accepted.message]))]
                break
        if remarks[0].result == "pass":
            remarks[0] = (
                judge_names(self.part, submission, [submission.function]) or remarks[0]
            )
        if submission.function and submission.function != self.exercise.name:
            file = submission.file.name.name
            taken = f"{submission.function} in {file} is taken as {self.exercise.name}."
            remarks.append(note(taken))
            is_known = remarks[0].mistake in (
                each.name for each in self.exercise.mistakes
            )
            if submission.is_guess and remarks[0].result == "fail" and not is_known:
                remarks[0] = replace(remarks[0], result="inconclusive")
        return Verdict(remarks)

    def is_wrong(self) -> bool:
        """A quick test against the model solution, with no words for it."""
        return any(
            _many_differ(trials) or conclude(contest, trials, False).status == "differ"
            for contest, trials in self._trials(self.model)
        )

    def _right(self) -> Remark:
        count = sum(len(cases) for _, cases in self.cases)
        return Remark("pass", f"Right on all {count} calls.", part=self.part.name)

    def _call(self, calls: Sequence[Sequence[Value]]) -> list[Reply]:
        return call_function(self.submission, self.program, calls, self.outputs)

    def _contest(self, model: FunctionModel, inputs: Inputs) -> Contest:
        def answer(call: Caller, role: str, cases: Sequence[Case]) -> list[Reply]:
            side = contest.sides[role]  # type: ignore[index]
            given = (side.given(case, inputs, contest.conventions) for case in cases)
            return call([list(each.values()) for each in given])

        def pair(right: Reply, theirs: Reply) -> Iterator[Leaf]:
            languages = model.language, self.language
            leaves = pair_outputs(
                right.outputs, theirs.outputs, languages, model.outputs
            )
            # More outputs than were asked for do no harm.
            return (
                e for e in leaves if e.reference is not None or not e.path[3:].isdigit()
            )

        sides = [
            (model.language, partial(answer, model.call, "reference")),
            (self.language, partial(answer, self._call, "candidate")),
        ]
        aliases = {name: f"out{k}" for k, name in enumerate(model.outputs, 1)}
        contest = make_contest(self.part, inputs, sides, pair, aliases)
        return contest

    def _trials(self, model: FunctionModel) -> Iterator[tuple[Contest, list[Trial]]]:
        for number, (inputs, cases) in enumerate(self.cases):
            contest = self._contest(model, inputs)
            if number not in self._replies:
                self._replies[number] = contest.submit("candidate", cases).result()
            answers = contest.submit("reference", cases).result()
            own = self._contest(self.model, inputs).submit("reference", cases).result()
            trials = []
            for case, right, theirs, usual in zip(
                cases, answers, self._replies[number], own, strict=True
            ):
                if is_outside_the_domain(usual, self.model):
                    replies = {"reference": right, "candidate": theirs}
                    trials.append(Trial(case, replies, set_aside=OUTSIDE))  # type: ignore[arg-type]
                else:
                    trials.append(contest.trial(case, right, theirs, learns=True))
            yield contest, trials

    def _against(self, model: FunctionModel) -> Remark:
        doubts = []
        for contest, trials in self._trials(model):
            for trial in trials:
                problem = trial.replies["candidate"].problem
                if problem and problem.ends_process:
                    call = self._written(trial.case, contest.inputs)
                    return of_error(
                        problem,
                        call,
                        self.submission,
                        self.program.staged,
                        self.part.name,
                    )
            outcome = conclude(contest, trials, may_shrink=False)
            if outcome.status == "differ" and outcome.failure:
                smaller = conclude(
                    contest, [contest.run([outcome.failure[0].case])[0]], True
                )
                failure = smaller.failure if smaller.status == "differ" else None
                if not failure or is_outside_the_domain(
                    failure[0].replies["reference"], model
                ):
                    failure = outcome.failure
                return self._wrong(failure, contest.inputs)
            if outcome.failure:
                text = self._difference(outcome.failure, contest.inputs)
                doubts.append(f"{text} That may be rounding; `atol` can allow for it.")
            elif outcome.status == "too few":
                doubts.append("Too few calls gave results that can be compared.")
        if doubts:
            return Remark("inconclusive", doubts[0], "not decided", self.part.name)
        return self._right()

    def _equals(self, variant: Variant) -> bool:
        """True if the student's results are those of the variant, in every case."""
        model = None if variant.error else self.models.function(self.exercise, variant)
        if not model:
            return False
        compared = 0
        for contest, trials in self._trials(model):
            # Where a mistake overflows, the two languages go their own ways.
            if variant in self.exercise.mistakes:
                trials = [t for t in trials if _is_finite(t.replies["reference"])]
            if _many_differ(trials):
                return False
            if conclude(contest, trials, may_shrink=False).status == "differ":
                return False
            compared += sum(not trial.set_aside for trial in trials)
        return compared > 0

    def _wrong(self, failure: Failure, inputs: Inputs) -> Remark:
        trial, name = failure[0], self.part.name
        call = self._written(trial.case, inputs)
        if self.submission.is_untouched:
            return not_done(self.part)
        if problem := trial.replies["candidate"].problem:
            return of_error(problem, call, self.submission, self.program.staged, name)
        if trial.replies["reference"].problem:
            text = f"{call} should stop with an error, but gives a result."
            return Remark("fail", text, "no error", name)
        mistake = next(filter(self._equals, self.exercise.mistakes), None)
        kind = "wrong result" if failure[1].kind == "value" else "wrong form of result"
        return wrong(name, self._difference(failure, inputs), mistake, kind)

    def _difference(self, failure: Failure, inputs: Inputs) -> str:
        right, theirs = difference(failure, self.language)
        path = failure[1].path.replace("out", "output ", 1)
        which = f" as {path}" if self.outputs > 1 or path != "output 1" else ""
        call = self._written(failure[0].case, inputs)
        return (
            f"{call} should give {right}{which}, but gives "
            f"{theirs}{self._result_line()}."
        )

    def _result_line(self) -> str:
        """The student's line that computes the result, for the end of a sentence."""
        line = result_line(self.submission)
        return (
            f" ({place_of(self.submission.file, line, self.submission)})"
            if line
            else ""
        )

    def _written(self, case: Case, inputs: Inputs) -> str:
        values = arguments_of(case, inputs, self.language)
        arguments = ", ".join(shown(value, self.language) for value in values)
        return f"{self.submission.function or self.exercise.name}({arguments})"


def result_line(submission: Submission) -> int:
    """The last line that assigns or returns a function's result, or else 0."""
    content, name = submission.file.content, submission.function
    if content.language == "octave":
        own = next((f for f in octave_functions(content.text) if f.name == name), None)
        found = assignments(content.text, "octave") if own else []
        lines = [
            a.line
            for a in found
            if own and own.body < a.end <= own.end and a.name in own.outputs
        ]
        return max(lines, default=0)
    nodes = ast.walk(content.tree) if content.tree else ()
    function = next(
        (n for n in nodes if isinstance(n, ast.FunctionDef) and n.name == name), None
    )
    inner = list(ast.walk(function)) if function else []
    returns = [node for node in inner if isinstance(node, ast.Return)]
    last = max(returns, key=lambda node: node.lineno, default=None)
    returned = getattr(last and last.value, "id", None)
    stores = (
        n for n in inner if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    )
    lines = [node.lineno for node in stores if node.id == returned]
    return max(lines, default=last.lineno if last else 0)
