"""Record the model solutions for the self-checks.

An answer is stored as digests of its rounded numbers. A self-check can test a value
against them, and a student cannot copy one from them.
"""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from hashlib import md5
from typing import Any

import numpy as np

from ..bridge.languages import Language
from ..bridge.values import Value, literal
from ..engine.trials import Tolerance
from ..submissions.comparison import draw_cases
from ..submissions.exercises import Course, Exercise, Part, Variant
from ..submissions.functions import arguments_of, count_outputs, is_outside_the_domain
from ..submissions.models import Models
from ..submissions.scripts.model import ScriptModel
from ..submissions.scripts.named import spots_to_set
from ..submissions.scripts.runs import FAILED, as_argument

SEED = 1  # the grader tries other cases
MOST_CASES, MOST_NUMBERS = 24, 100  # for a part, and in one answer
FUNCTION_CASES, POINTS = 2, 4  # for results that are functions

type Check = dict[str, Any]


def recorded(course: Course, models: Models, language: Language) -> str:
    """The checks as JSON. All have the same fields, which Octave's reader needs."""
    checks: list[Check] = []
    left = []
    for exercise in course.exercises:
        for part in exercise.parts:
            own: list[Check] = []
            if exercise.solution and not part.random and not part.allow:
                record = _script_check if exercise.is_script else _function_check
                own = [record(exercise, part, models, language)]
            if own and own[0]["cases"]:
                checks += own
            else:
                left.append(part.title)
    return json.dumps({"checks": checks, "left": ", ".join(left)})


def starter_values(exercise: Exercise, model: ScriptModel) -> dict[str, Value]:
    """The variables that a starter sets. Any other constant may be an answer."""
    own = exercise.starters.get(model.script.language, "")
    names = [
        *(each.name for each in exercise.free),
        *(p.average_of for p in exercise.parts),
    ]
    values = {
        name: value
        for name, value in model.constants.items()
        if name in names or f"\n{name} =" in f"\n{own}"
    }
    for name in exercise.roots:
        value = model.script.value(spots_to_set(model.script, name)[0])
        if isinstance(value, np.ndarray | str):
            values[name] = as_argument(value, "python")
    return values


def _variants(
    exercise: Exercise, part: Part
) -> Iterator[tuple[Sequence[Variant], bool]]:
    """The solution and its variants, each with whether it is right."""
    yield (), True
    for each in exercise.accepted:
        yield (each,), True
    for each in exercise.mistakes:
        if not each.error and each.part in ("", part.name):
            yield (each,), False


def _function_check(
    exercise: Exercise, part: Part, models: Models, language: Language
) -> Check:
    model = models.function(exercise)
    assert model
    cases = [
        (inputs, case)
        for inputs in (models.inputs(exercise, each) for each in exercise.inputs)
        for case in draw_cases(inputs, max(MOST_CASES // len(exercise.inputs), 2), SEED)
    ]

    cases.sort(
        key=lambda each: len(repr(each[1].arguments))
    )  # a failure shows the first

    def replies(own: Any) -> list[Any]:
        return own.call([arguments_of(c, inputs, own.language) for inputs, c in cases])

    usual = replies(model)
    cases = [
        case
        for case, reply in zip(cases, usual, strict=True)
        if not (reply.problem or is_outside_the_domain(reply, model))
        and 0 < len(numbers_in(reply.outputs)) <= MOST_NUMBERS
    ]
    solutions = [
        _solution(variants, is_right, [reply.outputs for reply in replies(own)], part)
        for variants, is_right in _variants(exercise, part)
        if (own := models.function(exercise, *variants))
    ]
    written = [
        ", ".join(
            literal(value, language) for value in arguments_of(case, inputs, language)
        )
        for inputs, case in cases
    ]
    return _check(exercise, part, written, solutions) | {
        "outputs": count_outputs(model, usual)
    }


def _script_check(
    exercise: Exercise, part: Part, models: Models, language: Language
) -> Check:
    model = models.script(exercise)
    assert model
    inputs = models.inputs(exercise, exercise.inputs_to_set(part))
    links = [name for name in part.given_names if name in exercise.results]
    cases = draw_cases(inputs, 300, SEED)

    def given(case: Any, wanted: Language) -> dict[str, Value]:
        return {n: inputs.given(n, v, wanted) for n, v in case.arguments.items()}

    def roots(case: Any, wanted: Language) -> dict[str, Value]:
        return {n: v for n, v in given(case, wanted).items() if n in exercise.roots}

    own = model.script.language
    earlier = (
        model.values(links, [given(case, own) for case in cases])
        if links
        else [{}] * len(cases)
    )
    distinct = {
        repr((roots(case, own), each)): (case, each)
        for case, each in zip(cases, earlier, strict=True)
    }
    rows = list(distinct.values())[: FUNCTION_CASES if part.arguments else MOST_CASES]
    arguments = models.inputs(exercise, part.arguments)
    points = draw_cases(arguments, POINTS, SEED) if part.arguments else []

    def results(solution: ScriptModel) -> list[Value]:
        wanted = solution.script.language
        givens = [{**roots(case, wanted), **each} for case, each in rows]
        if not points:
            return [
                list(each.values()) for each in solution.values(part.result, givens)
            ]
        calls = [arguments_of(point, arguments, wanted) for point in points]
        tables = [
            [np.array(numbers_in(e)) for e in solution.calls(n, givens, calls)]
            for n in part.result
        ]
        return [
            [
                x - x[:1] if n in part.up_to_a_constant else x
                for n, x in zip(part.result, row, strict=True)
            ]
            for row in zip(*tables, strict=True)
        ]

    answers = list(map(numbers_in, results(model)))
    rows = [
        r
        for r, x in zip(rows, answers, strict=True)
        if 0 < len(x) <= MOST_NUMBERS and np.isfinite(x).all()
    ]
    solutions = [
        _solution(variants, is_right, results(solution), part)
        for variants, is_right in _variants(exercise, part)
        if (solution := models.script(exercise, *variants))
        and solution.found.keys() >= set(part.result)
    ]
    constants = {
        n: v
        for n, v in starter_values(exercise, model).items()
        if n not in exercise.roots
    }
    return _check(
        exercise,
        part,
        [
            _statements(
                roots(case, language)
                | {n: as_argument(v, language) for n, v in each.items()},
                language,
            )
            for case, each in rows
        ],
        solutions,
    ) | {
        "results": " ".join(part.result),
        "roots": " ".join(name for name in inputs.inputs if name in exercise.roots),
        "links": " ".join(links),
        "constants": _statements(constants, language),
        "points": [
            ", ".join(
                literal(v, language) for v in arguments_of(p, arguments, language)
            )
            for p in points
        ],
        "shifted": " ".join(part.up_to_a_constant),
        # Whether a loop that computes the links repeats the experiment.
        "may_repeat": bool(links)
        and all(
            n in model.scalars and (p := exercise.producer(n)) and p.random
            for n in links
        ),
    }


def _statements(values: Mapping[str, Value], language: Language) -> str:
    return "; ".join(
        f"{name} = {literal(value, language)}" for name, value in values.items()
    )


def _check(
    exercise: Exercise, part: Part, cases: list[str], solutions: list[Check]
) -> Check:
    # A variant that this part cannot tell from the solution says nothing about it.
    others = [
        each for each in solutions[1:] if each["answers"] != solutions[0]["answers"]
    ]
    return {
        "file": exercise.name,
        "title": part.title,
        "cases": cases,
        "solutions": [solutions[0], *others],
        "outputs": 0,
        "points": [],
        "may_repeat": False,
        **dict.fromkeys(("results", "roots", "links", "constants", "shifted"), ""),
    }


def _solution(
    variants: Sequence[Variant], is_right: bool, results: Sequence[Value], part: Part
) -> Check:
    answers = list(map(numbers_in, results))
    sizes = [abs(x) for each in answers for x in each if math.isfinite(x)]
    # Beside 0, the usual size of a result says what is rounding.
    floor = part.tolerance.rtol * float(np.median(sizes or [0]) or 1) / 100
    tolerance = Tolerance(
        max(part.tolerance.rtol, 1e-12), max(part.tolerance.atol, floor, 1e-300)
    )
    return {
        "is_right": is_right,
        "message": "".join(each.message for each in variants),
        "answers": [
            _digests(case, each[:MOST_NUMBERS], tolerance)
            # Where a mistake overflows, any answer fits it.
            if is_right or (each and max(np.abs(each)) < 1e9)
            else "any"
            for case, each in enumerate(answers)
        ],
    }


def _digests(case: int, numbers: Sequence[float], tolerance: Tolerance) -> str:
    """For each number, the power of ten to which it is rounded down, and a digest."""
    words = []
    for position, number in enumerate(numbers):
        size = abs(number) if math.isfinite(number) else 0
        power = math.ceil(math.log10(max(tolerance.atol, tolerance.rtol * size)) - 1e-9)
        text = f"{case + 1} {position + 1} {np.floor(number / 10.0**power) + 0:.0f}"
        words += [str(power), md5(text.encode(), usedforsecurity=False).hexdigest()[:8]]
    return " ".join(words)


def numbers_in(value: Value) -> list[float]:
    """All the numbers of a value, in the order in which the self-checks list them."""
    if isinstance(value, str):
        return list(map(float, value.encode()))
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value)]
    if isinstance(value, list | tuple):
        return [number for item in value for number in numbers_in(item)]
    if value is FAILED or not isinstance(value, np.ndarray):
        return []
    return (value.real + value.imag).ravel("F").tolist()
