"""The course's own code, started once for the whole class."""

import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..bridge.calls import Reply
from ..bridge.syntax import octave_functions
from ..bridge.values import Value, literal
from ..engine.sides import Case
from ..errors import CannotRun
from ..inputs.base import Inputs
from ..inputs.constants import find_constants
from ..inputs.declared import Declared
from ..inputs.grammar import Input
from .calls import call_function, reply_of
from .comparison import draw_cases
from .exercises import Exercise, Variant
from .files import Submission, model_of
from .running.runner import Runner
from .running.staging import stage
from .scripts.model import ScriptModel
from .scripts.preparation import prepare
from .scripts.runs import Script
from .variants import variant_file

MOST_KEPT = 5000  # calls of one function


class FunctionModel:
    """A function of the course. Threads may share it."""

    def __init__(self, submission: Submission, runner: Runner) -> None:
        self.submission = submission
        self.program = runner.trusted_program(stage(submission))
        content = submission.file.content
        self.language, self.outputs = content.language, list[str]()
        if self.language == "octave":
            own = (
                f
                for f in octave_functions(content.text)
                if f.name == submission.function
            )
            self.outputs = next((each.outputs for each in own), [])
        self._kept: dict[str, Reply] = {}

    def call(self, calls: Sequence[Sequence[Value]]) -> list[Reply]:
        """A reply for each list of arguments."""
        kept, keys = self._kept, [literal(each, self.language) for each in calls]
        new = {k: each for k, each in zip(keys, calls, strict=True) if k not in kept}
        kept.update(zip(new, self.call_afresh(list(new.values())), strict=True))
        if len(kept) > MOST_KEPT:
            self._kept = {}
        return [kept[key] for key in keys]

    def call_afresh(self, calls: Sequence[Sequence[Value]]) -> list[Reply]:
        """The same, even for calls that were made before."""
        return call_function(self.submission, self.program, calls, len(self.outputs))


class Models:
    """The model solutions and their variants. Threads may share them."""

    def __init__(self, runner: Runner) -> None:
        self.runner, self._lock = runner, threading.RLock()
        self._made: dict[Any, Any] = {}

    def _once[T](self, key: object, make: Callable[[], T]) -> T:
        if key not in self._made:
            with self._lock:
                if key not in self._made:
                    self._made[key] = make()
        return self._made[key]

    def function(self, exercise: Exercise, *variants: Variant) -> FunctionModel | None:
        """The model of a function exercise, or None if a variant does not fit it."""

        def make() -> FunctionModel | None:
            file = variant_file(exercise, variants)
            return (
                FunctionModel(model_of(exercise, file), self.runner) if file else None
            )

        return self._once((exercise, *variants), make)

    def script(self, exercise: Exercise, *variants: Variant) -> ScriptModel | None:
        """The model of a script exercise, or None if a variant does not fit it."""

        def make() -> ScriptModel | None:
            if not (file := variant_file(exercise, variants)):
                return None
            submission = model_of(exercise, file)
            staged, spots = prepare(submission, dict)
            program = self.runner.trusted_program(staged)
            return ScriptModel(Script(submission, program, spots))

        return self._once((exercise, *variants), make)

    def constants(self, exercise: Exercise) -> Mapping[str, Value]:
        """The values that the model of a script exercise types in."""
        model = self.script(exercise)
        assert model
        return model.constants

    def inputs(self, exercise: Exercise, declared: Sequence[Input]) -> Declared:
        """A source of cases, which also tries the constants in the model solution."""

        def make() -> Declared:
            content = model_of(exercise).file.content
            constants = find_constants([(content.text, content.language)])
            values = {
                each.name: self._evaluated(each)
                for each in declared
                if each.constant and not each.constant.python
            }
            return Declared(declared, values, constants)

        return self._once((exercise, "inputs", *(each.text for each in declared)), make)

    def cases(self, inputs: Inputs, count: int) -> list[Case]:
        """The first cases of a source. There are fewer if it has no more to give."""
        return self._once((inputs, count), lambda: draw_cases(inputs, count))

    def _evaluated(self, declared: Input) -> Value:
        """The value of an INPUT that is an Octave expression."""
        assert declared.constant
        text = literal(declared.constant.octave, "octave")
        process = self.runner.trusted_process("octave")
        answer = process.ask(f"grader_calls('eval', 1, {{{{{text}}}}})", ".", "octave")
        replies = [*map(reply_of, answer.messages), Reply(problem=answer.problem)]
        if problem := replies[0].problem:
            raise CannotRun(f"Octave cannot read {declared.text!r}: {problem.message}.")
        return replies[0].outputs[0]
