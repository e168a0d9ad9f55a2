"""Test a course before it is used: solutions must pass, and mistakes must not."""

from collections.abc import Callable, Sequence
from functools import partial

from ..errors import CannotRun
from .comparison import draw_cases
from .exercises import Course, Exercise, Part, Variant
from .files import model_of
from .functions import arguments_of
from .judge import is_plainly_wrong, judge_trusted, run_all
from .models import Models
from .scripts.guesses import is_equal
from .scripts.named import spots_to_set
from .scripts.runs import FAILED, varies
from .source_files import File
from .variants import variant_file
from .verdict import Verdict


def check_course(course: Course, models: Models, is_strict: bool) -> None:
    """Raise an error for a fault in the course.

    Unless it `is_strict`, a `replace` or `set` need not lose points.
    """
    exercises = [each for each in course.exercises if each.solution]
    run_all([partial(_check_solution, each, models) for each in exercises], models)
    _check_variants(
        course, models, is_strict, lambda each: is_strict or bool(each.solution)
    )


def unused_variants(course: Course, models: Models) -> list[str]:
    """A note on each `replace` or `set` that the solution has outgrown."""
    return _check_variants(course, models, False, lambda each: not each.solution)


def check_translation(exercise: Exercise, models: Models) -> None:
    """Raise an error if it does not earn full marks."""
    if exercise.translation:
        _check_full_marks(exercise, exercise.translation, "translation", models)


def _check_variants(
    course: Course,
    models: Models,
    is_strict: bool,
    is_wanted: Callable[[Variant], bool],
) -> list[str]:
    tasks = [
        partial(_check_variant, exercise, variant, models, is_strict)
        for exercise in course.exercises
        for variant in (*exercise.accepted, *exercise.mistakes)
        if is_wanted(variant) and not variant.error
    ]
    return [note for note in run_all(tasks, models) if note]


def _check_solution(exercise: Exercise, models: Models) -> None:
    assert exercise.solution
    if flaw := exercise.solution.content.flaw:
        raise _fault(exercise, "solution", flaw)
    (_check_variables if exercise.is_script else _check_function)(exercise, models)
    for part in exercise.parts:
        if part.given and not (part.arguments or part.random):
            _check_dependence(exercise, part, models)
    _check_full_marks(exercise, exercise.solution, "solution", models)


def _check_function(exercise: Exercise, models: Models) -> None:
    model = models.function(exercise)
    assert model
    if not model.submission.function and model.submission.file.content.parameters == {}:
        raise _fault(
            exercise,
            "solution",
            f"It has no function {exercise.name}. A script needs [[exercise.part]] "
            "tables.",
        )
    inputs = models.inputs(exercise, exercise.inputs[0])
    calls = [
        arguments_of(case, inputs, model.language) for case in draw_cases(inputs, 10, 1)
    ]
    replies = model.call_afresh(calls + calls)
    problems = [reply.problem for reply in replies if reply.problem]
    if len(problems) == len(replies):
        raise _fault(
            exercise, "solution", f"It fails for these inputs: {problems[0].message}."
        )
    for first, second in zip(replies, replies[len(calls) :], strict=False):
        if not is_equal(exercise.parts[0], first.outputs, second.outputs):
            text = (
                "It gives random results. Make it a script, with a part that has "
                "random = true."
            )
            raise _fault(exercise, "solution", text)


def _check_variables(exercise: Exercise, models: Models) -> None:
    model = models.script(exercise)
    assert model
    script = model.script
    for error in script.first.errors:
        if not error.is_aside:
            lines = "".join(
                f" at line {place.line}" for place in error.problem.places[:1]
            )
            raise _fault(
                exercise, "solution", f"It stops{lines}: {error.problem.message}."
            )
    if script.problem:
        raise _fault(exercise, "solution", f"It {script.problem.message}.")
    for part in exercise.parts:
        for name in part.result:
            if (
                name not in model.found
                or script.value(model.found[name].spot) is FAILED
            ):
                raise _fault(
                    exercise,
                    f"part {part.name}: result",
                    f"The solution does not compute {name}.",
                )
        for name in part.given_names:
            if name not in exercise.results and not spots_to_set(script, name):
                raise _fault(
                    exercise,
                    f"part {part.name}: given",
                    f"The solution does not set {name}.",
                )
        if part.average_of and part.average_of not in model.constants:
            raise _fault(
                exercise,
                f"part {part.name}: average_of",
                f"The solution does not set {part.average_of} to a number.",
            )


def _check_dependence(exercise: Exercise, part: Part, models: Models) -> None:
    """Refuse results that ignore the given values, as a constant would be right."""
    model, inputs = (
        models.script(exercise),
        models.inputs(exercise, exercise.inputs_to_set(part)),
    )
    assert model
    givens = [
        {
            n: inputs.given(n, v, model.script.language)
            for n, v in case.arguments.items()
        }
        for case in models.cases(inputs, 40)
    ]
    if len(givens) > 1 and not varies(map(repr, model.values(part.result, givens))):
        text = (
            "The solution's results are the same for all these values. If they are "
            "random, add random = true."
        )
        raise _fault(exercise, f"part {part.name}: given", text)


def _check_full_marks(exercise: Exercise, file: File, key: str, models: Models) -> str:
    verdict = judge_trusted(model_of(exercise, file), models)
    if lost := _lost(exercise.parts, verdict):
        advice = (
            " If its results are random, add random = true."
            if key == "solution"
            and exercise.is_script
            and not (lost[0].forbid or lost[0].require)
            else ""
        )
        text = (
            f"{file.name.name} does not earn the points of {lost[0].name}. "
            f"{verdict.lines[0]}"
        )
        raise _fault(exercise, key, text + (advice if not lost[0].random else ""))
    return ""


def _check_variant(
    exercise: Exercise, variant: Variant, models: Models, is_strict: bool
) -> str:
    """A change to the solution is left out once the solution has outgrown it."""
    name = f"{variant.key} of {exercise.name}" + (
        f" ({variant.name})" if variant.name else ""
    )
    if not (file := variant_file(exercise, [variant])):
        return f"{name} does not fit the solution."
    if variant in exercise.accepted:
        return (
            _check_full_marks(exercise, file, variant.key, models)
            if variant.solution
            else ""
        )
    own = [part for part in exercise.parts if part.name == variant.part]
    submission = model_of(exercise, file)
    if (own or not exercise.is_script) and is_plainly_wrong(submission, models, own):
        return ""
    verdict = judge_trusted(submission, models)
    if "fail" in (verdict.parts.values() or [verdict.result]):
        return ""
    if not (variant.solution or is_strict):
        return f"{name} does not make the solution wrong."
    subject = file.name.name if variant.solution else "The changed solution"
    text = f"{subject} must lose points, but its result is {verdict.result}."
    raise _fault(exercise, variant.key, text)


def _lost(parts: Sequence[Part], verdict: Verdict) -> list[Part]:
    return [part for part in parts if verdict.parts.get(part.name) != "pass"]


def _fault(exercise: Exercise, key: str, text: str) -> CannotRun:
    return CannotRun(
        f"The course fails its own test, in exercise {exercise.name}, {key}: {text}"
    )
