"""The checks of `--classroom`: what a textbook version of each must get right."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.random import Generator

from ..verify.check import Arguments
from ..verify.expected import Expected, Fields
from .function_check import FunctionCheck

AGREEMENT = 1e-6  # of a result, or of 1 if that is more
MOST_CASES = 200
LEFT_OUT = "arrays, extreme values, the last digits, types and refusals"


def for_classroom(check: FunctionCheck) -> FunctionCheck:
    def allowed(**arguments: Any) -> bool:
        return (
            not check.shape(arguments)
            and all(check.domains[name].is_usual(v) for name, v in arguments.items())
            and check.allows(arguments)
            and _well_posed(**arguments)
        )

    def stream(rng: Generator) -> Iterator[Arguments]:
        while True:
            for drawn in check.draw(rng, MOST_CASES):
                for index in range(check.case(drawn).size):
                    if allowed(**(single := check.one_case(drawn, index))):
                        yield single

    def roughly(**problem: Any) -> Fields:
        return {name: _rough(right) for name, right in check.solve(problem).items()}

    known = (check.completed(check.named(values)) for values in check.known)
    return replace(
        check,
        reference=roughly,
        draw=lambda rng, count: list(islice(stream(rng), count)),
        random_cases=min(check.random_cases, MOST_CASES),
        known=[list(arguments.values()) for arguments in known if allowed(**arguments)],
        slow=lambda _: (),
        together=allowed,
        exact_forms=False,
        by_keyword=False,
    )


def _well_posed(
    N0: float = 1,
    N1: float = 1,
    s: float = 1,
    mu: float = 0,
    theta: float = 0.5,
    **_: Any,
) -> bool:
    """Data, a positive theta, and no double root, which `roots` may make complex."""
    gap = abs(mu - s * N0) if N1 == 0 else abs(1 - mu - s * N1) if N0 == 0 else 1
    return N0 + N1 > 0 and theta > 0 and gap > 1e-3


def _rough(right: Expected) -> Expected:
    size = np.where(np.isfinite(right.value), abs(right.value), 0)
    return right.widened(AGREEMENT * np.maximum(size, 1))
