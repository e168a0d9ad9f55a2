"""The cases of a check: the same for a seed, whatever else is run."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

import numpy as np

from ..bridge.languages import Code
from ..verify.check import Arguments, Case, Refusal
from .domains import Domain
from .function_spec import FunctionSpec

THOROUGH = 10  # times the default number of cases
REFUSED_WITH = Code("thetalab:", "ValueError")
# Larger than a block, and with rows and columns that cannot be swapped unseen.
GRIDS = (((97, 101), (97, 101), (97, 1), (1, 101)), ((2, 3, 4), (2, 3, 4), (2, 1, 4)))


def batches(check: FunctionSpec, marks: list[Arguments]) -> Iterator[list[Case]]:
    """The fixed cases, the landmarks, then random ones until there are enough."""
    rng = np.random.default_rng([check.plan.seed, zlib.crc32(check.name.encode())])
    slow = check.slow(rng.spawn(1)[0]) if check.plan.thorough else ()
    slow_cases = [check.case(check.named(values)) for values in slow]
    batch = _fixed_cases(check)
    left = check.planned() - sum(case.size for case in batch + slow_cases)
    marks = marks[:left] if left > 0 else []
    batch, left = batch + list(map(Case, marks)), left - len(marks)
    while batch or left > 0:
        if (count := min(left, 4 * check.random_cases)) > 0:
            batch += map(check.case, check.draw(rng, count))
        yield batch
        batch, left = [], left - count
    yield from ([case] for case in slow_cases)


def _fixed_cases(check: FunctionSpec) -> list[Case]:
    cases = [check.case(check.named(values)) for values in check.known]
    example, telling = cases[0].arguments, _telling_example(check)
    if check.signature and check.by_keyword:
        keywords = {n: Code(f"{{{n}}}", f"{n}={{{n}}}") for n in check.signature}
        cases.append(Case(telling, check.code(telling, **keywords)))
    if check.exact_forms:
        cases += [*_other_types(check), *_other_shapes(check, example)]
        cases += [*_grids(check, telling), *check.extra(check)]
        cases += _refusals(check, check.completed(example))
    return cases


def landmarks(check: FunctionSpec) -> list[Arguments]:
    """Each argument in turn at its round values and decades, and its length too."""
    example, rows = _telling_example(check), list(check.more_landmarks(check))
    vectors = [name for name, d in check.signature.items() if d.form == "vector"]
    for name, domain in check.signature.items():
        for value in domain.landmarks():
            moved = np.r_[value, example[name][1:]] if name in vectors else value
            rows.append(example | {name: moved})
    lengths = Domain(1, 1e5 if len(vectors) == 1 else 1e3, whole=True).landmarks()
    for length in lengths if vectors else ():
        rows.append(example | {n: np.resize(example[n], int(length)) for n in vectors})
    return [row for row in rows if check.allows(row)]


def _telling_example(check: FunctionSpec) -> Arguments:
    """A known case in which every argument counts: none is 0, and no two are equal."""

    def variety(arguments: Arguments) -> int:
        values = {str(arguments[name]) for name in check.signature}
        return 0 if check.shape(arguments) else len(values - {"0.0"})

    return max((check.completed(check.named(row)) for row in check.known), key=variety)


def _grids(check: FunctionSpec, example: Arguments) -> Iterator[Case]:
    """Arrays of two and three dimensions, in each layout that memory can have."""
    rng, names = np.random.default_rng(0), check.arrays(example)
    for shapes in GRIDS if names and not check.steps else ():
        grid = dict(example)
        for k, (name, shape) in enumerate(zip(names, cycle(shapes))):
            factors = rng.choice([1, 2 if check.domains[name].whole else 0.5], shape)
            grid[name] = np.array(grid[name] * factors, order="F" if k % 2 else "K")
        yield Case(grid)


def _other_types(check: FunctionSpec) -> Iterator[Case]:
    """Integers, singles and logicals must give what doubles give."""
    whole = check.named(check.small_integers)
    ones = whole | {name: whole[name] * 0 + 1 for name in check.signature}
    for octave, python, arguments in (
        ("int8", "np.int8", whole),
        ("single", "np.float32", whole),
        ("logical", "np.bool_", ones),
    ):
        typed = {n: Code(f"{octave}({{{n}}})", f"{python}({{{n}}})") for n in whole}
        yield Case(arguments, check.code(arguments, **typed), shrinkable=False)


def _other_shapes(check: FunctionSpec, example: Arguments) -> Iterator[Case]:
    """Each argument as the only array, an empty one, then columns and lists."""
    for name in check.arrays(example):
        yield check.case(example | {name: np.full(2, example[name])})
    for name in check.arrays(example)[:1]:
        yield Case(example | {name: np.zeros(0)}, shrinkable=False)
    for name, domain in check.signature.items():
        vector = domain.form == "vector"
        if domain.form != "single":
            arguments = (
                example if vector else example | {name: np.full(2, example[name])}
            )
            listed = Code(f"{{{name}}}" + "(:)" * vector, f"{{{name}}}.tolist()")
            code = check.code(arguments, **{name: listed})
            yield replace(check.case(arguments), code=code, shrinkable=False)


def _refusals(check: FunctionSpec, example: Arguments) -> Iterator[Case]:
    for name, domain in check.signature.items():
        good = np.resize(example[name], max(np.size(example[name]), 2))
        for value in domain.outside() if domain.form != "vector" else ():
            yield refused(example | {name: value}, name, value)
        # In an array, the message also says where the value stands.
        for value in domain.outside()[: {"single": 0, "array": 1}.get(domain.form)]:
            yield refused(
                example | {name: np.r_[good[:1], value, good[2:]]}, name, value, 1
            )
        for odd in (Code("'1'", "'1'"), Code("1i", "1j")):
            yield replace(
                refused(example, name), code=check.code(example, **{name: odd})
            )
        if domain.form != "array":
            too_deep = good if domain.form == "single" else np.full((2, 2), good[0])
            yield refused(example | {name: too_deep}, name)

    if len(arrays := check.arrays(example)) > 1:
        lengths = {arrays[0]: 2, arrays[-1]: 3}
        yield refused(example | {n: np.full(k, example[n]) for n, k in lengths.items()})


def refused(
    arguments: Arguments,
    name: str = "",
    value: float | None = None,
    position: int | None = None,
) -> Case:
    return Case(arguments, refusal=Refusal(REFUSED_WITH, name, value, position))
