"""Find the form in which the other language takes the arguments of an example call.

Is a Python vector a row or a column? Does the port want `[2; 3]` as integers? The runs
decide, once for each kind of call.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np

from ..bridge.languages import Language
from ..bridge.values import Value
from ..engine.sides import ROLES, Case
from ..engine.trials import Contest, Trial, entry_gaps
from ..inputs.base import arrays_in, is_whole, with_axis_moved
from ..inputs.forms import (
    NONE,
    Formed,
    change_at,
    each_formed,
    formed,
    formed_in,
    from_octave_call,
    from_python_call,
    in_python,
    is_vector,
)
from ..verify.check import Arguments
from .targets import Target

MOST_KINDS = 30  # of calls that are tried; the others keep the usual form
TINY_STEP = 1e-7
# How well a form works, from the best to the worst.
AGREES, DIFFERS, CANDIDATE_FAILS, REFERENCE_FAILS = range(4)


@dataclass(frozen=True)
class ExampleCall:
    """The arguments of one call, as the language that made it had them."""

    language: Language
    values: Sequence[Value]
    defaults: Sequence[Value] = field(
        default=()
    )  # Python's, for the arguments it omitted
    is_binding: bool = False  # the port must refuse it if the reference does


type Change = Callable[[ExampleCall], list[Value]]


class Variant(NamedTuple):
    """Another way to pass the arguments of a call."""

    change: Change
    # A form that is not tried as a last resort could hide a fault of the port.
    only_if_it_fails: bool = False


def fit_examples(
    contest: Contest, reference: Target, calls: Sequence[ExampleCall]
) -> list[Arguments]:
    """The calls as arguments for both sides, in their order."""

    def named(values: Sequence[Value]) -> Arguments:
        return dict(zip(reference.argument_names(len(values)), values, strict=True))

    calls = [_with_pages_last(contest, reference, call) for call in calls]
    kinds = [_kind_of(call) for call in calls]
    chosen, trials = _choose_forms(
        contest,
        _first_of_each(kinds, calls),
        lambda _, values: Case(named(values), 0),
    )
    reals = _find_real_numbers(contest, trials)
    return [
        named(
            change_at(
                chosen.get(kind, _usual_form)(call),
                reals.get(kind, ()),
                _reformed(is_real=True),
            )
        )
        for kind, call in zip(kinds, calls, strict=True)
    ]


def refit_cases(contest: Contest, cases: Sequence[Case]) -> list[Case]:
    """Recorded cases, in the forms that the port takes now.

    Only those from Octave's calls change. A Python call states its own forms.
    """

    def kind_of(case: Case) -> str:
        arrays = formed_in(case.arguments)
        if not arrays or not all(array.form.is_guessed for array in arrays):
            return ""
        return str(each_formed(case.arguments, _outline))

    def call_of(case: Case) -> ExampleCall:
        values = each_formed(list(case.arguments.values()), np.asarray)
        return ExampleCall("octave", values)

    def with_values(case: Case, values: Sequence[Value]) -> Case:
        arguments = dict(zip(case.arguments, values, strict=False))
        reals = [k for k, a in enumerate(formed_in(case.arguments)) if a.form.is_real]
        return replace(
            case, arguments=change_at(arguments, reals, _reformed(is_real=True))
        )

    kinds = list(map(kind_of, cases))
    typical = _first_of_each(kinds, cases)
    chosen, _ = _choose_forms(
        contest,
        {kind: call_of(case) for kind, case in typical.items()},
        lambda kind, values: with_values(typical[kind], values),
    )
    return [
        with_values(case, chosen[kind](call_of(case))) if kind in chosen else case
        for kind, case in zip(kinds, cases, strict=True)
    ]


def _first_of_each[T](kinds: Sequence[str], items: Sequence[T]) -> dict[str, T]:
    """The first item of each kind that is tried. An empty kind is not tried."""
    first: dict[str, T] = {}
    for kind, item in zip(kinds, items, strict=True):
        if kind and len(first) < MOST_KINDS:
            first.setdefault(kind, item)
    return first


def _choose_forms(
    contest: Contest,
    typical: dict[str, ExampleCall],
    case_for: Callable[[str, list[Value]], Case],
) -> tuple[dict[str, Change], dict[str, Trial]]:
    """For each kind of call, the form that works best and its trial."""

    def run(changes: Iterable[tuple[str, Change]]) -> list[Trial]:
        cases = [case_for(kind, change(typical[kind])) for kind, change in changes]
        return contest.run(cases, True)

    chosen: dict[str, Change] = dict.fromkeys(typical, _usual_form)
    trials = dict(zip(typical, run(chosen.items()), strict=True))
    if any(
        p.kind != "error" for trial in trials.values() for p in trial.problems.values()
    ):
        return chosen, {}  # the search will report it

    others = [
        (kind, variant)
        for kind in typical
        if _rank(trials[kind]) != AGREES
        for variant in islice(
            _variants(typical[kind]), 2 if trials[kind].is_slow else None
        )
        if trials[kind].problems or not variant.only_if_it_fails
    ]
    for (kind, variant), trial in zip(
        others, run((k, v.change) for k, v in others), strict=True
    ):
        old, new = _rank(trials[kind]), _rank(trial)
        if new < old and (
            new == AGREES or old == REFERENCE_FAILS or variant.only_if_it_fails
        ):
            chosen[kind], trials[kind] = variant.change, trial
    return chosen, trials


def _with_pages_last(
    contest: Contest, reference: Target, call: ExampleCall
) -> ExampleCall:
    """Under --allow pages-first, a stack from Python gets Octave's order of axes."""

    def turned(name: str, value: Value) -> Value:
        is_turned = call.language == "python" and contest.conventions.allows(
            "pages-first", name
        )
        return with_axis_moved(value, 0, 2) if is_turned else value

    names = reference.argument_names(len(call.values))
    return replace(call, values=list(map(turned, names, call.values, strict=True)))


def _usual_form(call: ExampleCall) -> list[Value]:
    convert = from_octave_call if call.language == "octave" else from_python_call
    return [convert(value) for value in call.values]


def _outline(array: Formed) -> str:
    return f"{np.minimum(array.shape, 2)} {array.form}"


def _kind_of(call: ExampleCall) -> str:
    """Calls of one kind differ only in their lengths and their values."""

    def outline(array: Formed) -> str:
        return f"{_outline(array)} {is_whole(array + 0.0)}"

    return f"{call.language} {each_formed(_usual_form(call), outline)}"


def _rank(trial: Trial) -> int:
    if trial.problems:
        return REFERENCE_FAILS if "reference" in trial.problems else CANDIDATE_FAILS
    for mismatch in trial.mismatches:
        if mismatch.kind == "changed":
            continue
        if mismatch.gaps is None:
            return DIFFERS
        size = abs(
            np.nan_to_num(
                trial.leaves[mismatch.path].reference + 0.0, posinf=0, neginf=0
            )
        )
        if mismatch.gaps.max() > 1e-6 * size.max(initial=1):
            return DIFFERS
    return AGREES


def _changing(
    places: Sequence[int],
    change: Callable[[Formed], Formed],
    with_defaults: bool = False,
) -> Change:
    """A variant's change to the arrays at these places."""

    def changed(call: ExampleCall) -> list[Value]:
        values = _usual_form(call)
        if with_defaults:
            values += map(from_python_call, call.defaults)
        return change_at(values, places, change)

    return changed


def _is_empty(value: Value) -> bool:
    return isinstance(value, np.ndarray) and value.shape == (0, 0)


def _without_empty_arguments(call: ExampleCall) -> list[Value]:
    """[] often asks for the default. The last are omitted, and others become None."""
    values = _usual_form(call)
    while values and _is_empty(values[-1]):
        values.pop()
    return each_formed(values, lambda a: _reformed(axes=NONE)(a) if _is_empty(a) else a)


def _broadcast(count: int, call: ExampleCall) -> list[Value]:
    """The call with its first arguments expanded to one shape, if they can be."""
    values = _usual_form(call)
    if all(isinstance(value, Formed) and value.size for value in values[:count]):
        with suppress(ValueError):
            arrays = np.broadcast_arrays(*map(in_python, values[:count]))
            values[:count] = map(from_python_call, map(np.array, arrays))
    return values


def _reformed(**changes: Any) -> Callable[[Formed], Formed]:
    return lambda array: formed(array, array.form._replace(**changes))


def _variants(call: ExampleCall) -> Iterator[Variant]:
    arrays = formed_in(_usual_form(call))

    def where(test: Callable[[Formed], object]) -> list[int]:
        return [k for k, array in enumerate(arrays) if test(array)]

    vectors = where(lambda a: is_vector(a) and a.form.axes == 1)
    if call.language == "python":
        choices: list[Sequence[int]] = [[], vectors]
        if len(vectors) <= 3:
            choices = [
                [k for k, turn in zip(vectors, turns, strict=True) if turn]
                for turns in product((0, 1), repeat=len(vectors))
            ]
        # The original may need an argument that has a default in the port.
        for with_defaults in (False, True) if call.defaults else (False,):
            for rows in choices:
                yield Variant(
                    _changing(rows, np.transpose, with_defaults), with_defaults
                )
        # NumPy broadcasts where the original may ask for arguments of one shape.
        for count in range(len(call.values), 1, -1):
            yield Variant(partial(_broadcast, count), only_if_it_fails=True)
        return

    if call.values and _is_empty(call.values[-1]):
        yield Variant(_without_empty_arguments)
    numbers = where(lambda a: a.ndim == 0)
    wholes = where(lambda a: a.ndim and a.dtype == float and is_whole(a))
    has_a_matrix = any(array.ndim > 1 and min(array.shape) > 1 for array in arrays)
    options = [
        (numbers, _reformed(is_int=False), False),
        (where(lambda a: a.size == 0), _reformed(axes=NONE), False),
        (vectors, _reformed(axes=2), not has_a_matrix),  # only then is it broadcast
        (wholes, _reformed(is_int=True), True),
        *(([k], _reformed(is_int=True), True) for k in wholes[:8]),
        *(([k], _reformed(axes=1), True) for k in numbers[:8]),
    ]
    for places, change, only_if_it_fails in options:
        if places:
            yield Variant(_changing(places, change), only_if_it_fails)


def _find_real_numbers(
    contest: Contest, trials: dict[str, Trial]
) -> dict[str, set[int]]:
    """For each kind of call, its arrays of whole numbers that may hold any real number.

    The result follows such an array smoothly. It would jump for a count or a label.
    """
    questions = [
        (kind, place)
        for kind, trial in trials.items()
        if not trial.problems and not trial.is_slow
        for place, array in enumerate(formed_in(trial.case.arguments)[:12])
        if array.dtype == float and is_whole(array) and array.any()
    ]

    def scaled(kind: str, place: int, factor: float) -> Case:
        arguments = trials[kind].case.arguments
        return Case(
            change_at(arguments, [place], lambda a: formed(a * factor, a.form)), 0
        )

    cases = [
        scaled(*each, 1 + step)
        for each in questions
        for step in (TINY_STEP, -TINY_STEP)
    ]
    futures = [contest.submit(role, cases) for role in ROLES]
    references, candidates = (future.result() for future in futures)
    reals: dict[str, set[int]] = {}
    for k, (kind, place) in enumerate(questions):
        both = slice(2 * k, 2 * k + 2)
        own = trials[kind].replies["reference"].outputs
        is_accepted = not any(
            reply.problem for reply in references[both] + candidates[both]
        )
        if is_accepted and all(
            _moved_a_little(own, r.outputs) for r in references[both]
        ):
            reals.setdefault(kind, set()).add(place)
    return reals


def _moved_a_little(before: Value, after: Value) -> bool:
    old, new = arrays_in(before), arrays_in(after)
    if [array.shape for array in old] != [array.shape for array in new]:
        return False
    gaps = [entry_gaps(a, b).max(initial=0) for a, b in zip(old, new, strict=True)]
    sizes = [
        abs(np.nan_to_num(a + 0.0, posinf=0, neginf=0)).max(initial=0) or 1 for a in old
    ]
    return any(gaps) and all(
        gap <= 1e-4 * size for gap, size in zip(gaps, sizes, strict=True)
    )
