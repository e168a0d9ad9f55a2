"""Pair the numbers that two scripts print, each to the digits that it shows."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from ..engine.pairing import Leaf
from ..verify.printed import Printed, printed_numbers

PRINTED = "printed number"


def pair_printed(
    reference: Sequence[Printed], candidate: Sequence[Printed]
) -> Iterator[Leaf]:
    """A leaf for each number, or one for all if the scripts print unequally many."""
    if len(reference) != len(candidate):
        values = (np.array([n.value for n in side]) for side in (reference, candidate))
        yield Leaf(f"{PRINTED}s", *values)
        return
    for k, (a, b) in enumerate(zip(reference, candidate, strict=True), 1):
        other = a if _print_alike(a, b) else b
        yield Leaf(f"{PRINTED} {k}", np.array(a.value), np.array(other.value))


def numbers_in(text: str) -> list[Printed]:
    """The numbers in what either language printed, without the sizes and indices."""
    text = re.sub(r"(?<=\d) ([-+]) +(?=[\d.]+(e[-+]\d+)?i\b)", r" \1", text)  # 1 - 2i
    text = re.sub(r"(?<=[\d.])(?=[-+][\d.]+(e[-+]\d+)?j\b)", " ", text)  # 1-2j
    text = re.sub(r"\[\]\(\d+x\d+\)|\[\d+,\d+\] =|shape=\(.*?\)", "", text)
    return printed_numbers(
        re.sub(r"\b(?:(True)|False)\b", lambda m: "1" if m[1] else "0", text)
    )


def _print_alike(a: Printed, b: Printed) -> bool:
    """Within the digits of the coarser. But 0.5 is how Python prints exactly a half."""
    fine, coarse = sorted((a, b), key=lambda number: number.precision)
    if fine.precision == coarse.precision:  # a tie may round either way
        return a.shows(b.value, fine.precision * (a.digits > 3)) or str(a.value) == str(
            b.value
        )
    return (
        fine.shows(coarse.value)
        if coarse.precision >= 0.05 and coarse.digits < 3
        else coarse.shows(fine.value, fine.precision)
    )
