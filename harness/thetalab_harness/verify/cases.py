"""The cases of a check: the same for a seed, whatever else is run."""

import zlib
from collections.abc import Iterator
from functools import cache
from itertools import cycle

import numpy as np

from ..bridge.calls import Arguments, Code
from .check import Case, Check, Refusal
from .domains import Domain

THOROUGH = 10  # times the default number of cases
TYPES = (("int8", "np.int8"), ("single", "np.float32"))


def planned(check: Check, cases: int | None, thorough: bool) -> int:
    return cases or len(landmarks(check)) + check.cases * (THOROUGH if thorough else 1)


def batches(
    check: Check, seed: int, cases: int | None = None, thorough: bool = False
) -> Iterator[list[Case]]:
    """The fixed cases, the landmarks, then random ones until there are enough."""
    rng = np.random.default_rng([seed, zlib.crc32(check.name.encode())])
    batch = fixed_cases(check)
    left = planned(check, cases, thorough) - sum(case.size for case in batch)
    slow = check.slow(rng.spawn(1)[0]) if thorough else ()
    slow_cases = [check.case(check.named(values)) for values in slow]
    left -= sum(case.size for case in slow_cases)
    marks = landmarks(check)[:left] if left > 0 else []
    batch, left = batch + list(map(check.case, marks)), left - len(marks)
    while batch or left > 0:
        if (count := min(left, 4 * check.cases)) > 0:
            batch += map(check.case, check.draw(rng, count))
        yield batch
        batch, left = [], left - count
    yield from ([case] for case in slow_cases)


def fixed_cases(check: Check) -> list[Case]:
    cases = [check.case(check.named(values)) for values in check.known]
    example = cases[0].call.arguments
    if check.signature and check.by_keyword:
        cases.append(_by_keyword(check))
    if check.exact_forms:
        cases += [
            *_other_types(check),
            *_other_shapes(check, example),
            *_large_grid(check),
            *check.extra(check),
            *_refusals(check, check.completed(example)),
        ]
    return cases


@cache
def landmarks(check: Check) -> list[Arguments]:
    """Each argument in turn at its round values and decades, and its length too."""
    example = _telling_example(check)
    rows = list(check.landmarks(check))
    vectors = [name for name, d in check.signature.items() if d.form == "vector"]
    for name, domain in check.signature.items():
        for value in domain.landmarks():
            moved = np.r_[value, example[name][1:]] if name in vectors else value
            rows.append(example | {name: moved})
    lengths = Domain(1, 1e5 if len(vectors) == 1 else 1e3, whole=True).landmarks()
    for length in lengths if vectors else ():
        rows.append(example | {n: np.resize(example[n], int(length)) for n in vectors})
    return [row for row in rows if check.allows(row)]


def _telling_example(check: Check) -> Arguments:
    """A known case in which every argument counts: none is 0, and no two are equal."""
    known = [check.completed(check.named(values)) for values in check.known]

    def variety(arguments: Arguments) -> int:
        values = {str(arguments[name]) for name in check.signature}
        return 0 if check.shape(arguments) else len(values - {"0.0"})

    return max(known, key=variety)


def _by_keyword(check: Check) -> Case:
    written = {
        name: Code(f"{{{name}}}", f"{name}={{{name}}}") for name in check.signature
    }
    return Case(check.call(_telling_example(check), **written))


def _large_grid(check: Check) -> Iterator[Case]:
    """More elements than a block, in each layout that an array can have in memory."""
    example, rng = _telling_example(check), np.random.default_rng(0)
    layouts = ((97, 101), (97, 101), (97, 1), (1, 101))
    grid = {}
    for k, (name, shape) in enumerate(zip(check.arrays(example), cycle(layouts))):
        values = example[name] * rng.choice(
            [1, 2 if check.domains[name].whole else 0.5], shape
        )
        grid[name] = np.asfortranarray(values) if k % 2 else values
    if grid and not check.follows_outcome:
        yield Case(check.call(example | grid))


def _other_types(check: Check) -> Iterator[Case]:
    """Integers, singles and logicals must give what doubles give."""
    whole = check.named(check.whole_example)
    ones = whole | {name: whole[name] * 0 + 1 for name in check.signature}
    for (octave, python), arguments in (
        *((kind, whole) for kind in TYPES),
        (("logical", "np.bool_"), ones),
    ):
        written = {
            name: Code(f"{octave}({{{name}}})", f"{python}({{{name}}})")
            for name in check.signature
        }
        yield Case(check.call(arguments, **written), shrinkable=False)


def _other_shapes(check: Check, example: Arguments) -> Iterator[Case]:
    """Each argument as the only array, an empty one, then columns and lists."""
    for name in check.arrays(example):
        yield check.case(example | {name: np.array([example[name]] * 2)})
    for name in check.arrays(example)[:1]:
        yield Case(check.call(example | {name: np.zeros(0)}), shrinkable=False)
    for name, domain in check.signature.items():
        if domain.form == "vector":
            written = Code(f"{{{name}}}(:)", f"{{{name}}}.tolist()")
            yield Case(check.call(example, **{name: written}), shrinkable=False)
        elif domain.form == "array":
            written = Code(f"{{{name}}}", f"{{{name}}}.tolist()")
            pair = example | {name: np.full(2, example[name])}
            yield Case(check.call(pair, **{name: written}), size=2, shrinkable=False)


def _refusals(check: Check, example: Arguments) -> Iterator[Case]:
    for name, domain in check.signature.items():
        good = np.resize(example[name], max(np.size(example[name]), 2))
        for value in domain.outside():
            if domain.form != "vector":
                yield refused(check, example | {name: value}, name, value)
        # In an array, the message also says where the value stands.
        for value in domain.outside()[: {"single": 0, "array": 1}.get(domain.form)]:
            array = np.r_[good[:1], value, good[2:]]
            yield refused(check, example | {name: array}, name, value, 1)

        for text in (Code("'1'", "'1'"), Code("1i", "1j")):
            yield Case(check.call(example, **{name: text}), refusal=Refusal(name))
        if domain.form == "single":
            yield refused(check, example | {name: good}, name)
        if domain.form == "vector":
            yield refused(check, example | {name: np.full((2, 2), good[0])}, name)

    if len(arrays := check.arrays(example)) > 1:
        first, last = (arrays[0], 2), (arrays[-1], 3)
        yield refused(
            check, example | {n: np.full(k, example[n]) for n, k in (first, last)}
        )


def refused(
    check: Check,
    arguments: Arguments,
    name: str = "",
    value: float | None = None,
    position: int | None = None,
) -> Case:
    return Case(check.call(arguments), refusal=Refusal(name, value, position))
