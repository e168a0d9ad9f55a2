"""The cases of a check: the same for a seed, whatever else is run."""

import zlib
from collections.abc import Iterator

import numpy as np

from ..bridge.calls import Arguments, Code
from .check import Case, Check, Refusal

THOROUGH = 10  # times the default number of cases
TYPES = (("int8", "np.int8"), ("single", "np.float32"))


def planned(check: Check, cases: int | None, thorough: bool) -> int:
    return cases or check.cases * (THOROUGH if thorough else 1)


def batches(
    check: Check, seed: int, cases: int | None = None, thorough: bool = False
) -> Iterator[list[Case]]:
    """The fixed cases, then random ones until there are enough, a batch at a time."""
    rng = np.random.default_rng([seed, zlib.crc32(check.name.encode())])
    batch = fixed_cases(check)
    left = planned(check, cases, thorough) - sum(case.size for case in batch)
    slow = check.slow(rng.spawn(1)[0]) if thorough else ()
    slow_cases = [check.case(check.named(values)) for values in slow]
    left -= sum(case.size for case in slow_cases)
    while batch or left > 0:
        if (count := min(left, 4 * check.cases)) > 0:
            batch += map(check.case, check.draw(rng, count))
        yield batch
        batch, left = [], left - count
    yield from ([case] for case in slow_cases)


def fixed_cases(check: Check) -> list[Case]:
    known = [check.case(check.named(values)) for values in check.known]
    if not check.signature:
        return known
    example = known[0].call.arguments
    return [
        *known,
        *_other_types(check),
        *_other_shapes(check, example),
        *check.extra(check),
        *_refusals(check, check.completed(example)),
    ]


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
