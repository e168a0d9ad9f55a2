"""What each argument may be. Refusals, landmarks and shrinking follow from this."""

import math
import sys
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

DECADES = [10.0**power for power in range(-12, 16)]
ROUND_COUNTS = [0, 2, 3, 4, 5, 15, 20, 25, 30, 40, 50, 64, 128, 200, 250, 256, 500]
ROUND_COUNTS += [1024, 2000, 5000]
ROUND_REALS = [0, 0.005, 0.02, 0.05, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.9]
ROUND_REALS += [0.99, 2, 3, 5, 20, 50, -0.5, -1, -10, -1000]


@dataclass(frozen=True)
class Domain:
    low: float = -math.inf
    high: float = math.inf
    whole: bool = False
    or_infinite: bool = False
    form: Literal["single", "array", "vector"] = "single"  # an array broadcasts
    reach: float = math.inf  # the largest landmark that a default run has time for
    usual: tuple[float, float] = (1e-4, 1000)  # the sizes of a classroom, besides 0

    def allows(self, value: Any) -> bool:
        inside = (value >= self.low) & (value <= self.high)
        inside = inside | ((value == math.inf) & self.or_infinite)
        return bool(np.all(inside & ((np.floor(value) == value) | (not self.whole))))

    def is_usual(self, value: Any) -> bool:
        size = np.abs(value)
        usual = (size >= self.usual[0]) & (size <= self.usual[1])
        return np.size(value) > 0 and bool(np.all(usual | (size == 0)))

    def landmarks(self) -> list[float]:
        """The round values that people type, and every decade."""
        values = sorted(
            map(float, [*DECADES, *(ROUND_COUNTS if self.whole else ROUND_REALS)])
        )
        return [value for value in values if value <= self.reach and self.allows(value)]

    def outside(self) -> list[float]:
        """Values to be refused: plainly wrong ones, and the nearest to each end."""
        if self.low == -math.inf:
            return []
        if self.whole:
            nearest = [self.low - 1, self.high + 1, self.low + 0.5]
        else:
            nearest = [
                math.nextafter(self.low, -math.inf),
                math.nextafter(self.high, math.inf),
            ]
        values = [-1.0, 0.0, *nearest, math.nan, math.inf]
        return [float(v) for v in dict.fromkeys(values) if not self.allows(v)]

    @property
    def array(self) -> Domain:
        return replace(self, form="array")

    @property
    def vector(self) -> Domain:
        return replace(self, form="vector")


LARGEST, SMALLEST = sys.float_info.max, math.ulp(0)

ANY = Domain()
FINITE = Domain(-LARGEST, LARGEST)
POSITIVE = Domain(SMALLEST, LARGEST)
NOT_NEGATIVE = Domain(0, LARGEST)
COUNT = Domain(0, 1e12, whole=True)
VARIANCE = Domain(1e-12, 1e12, or_infinite=True, usual=(1e-4, 100))
SEED = Domain(0, 2**32 - 1, whole=True, usual=(1, 2**32))
UNIT = Domain(0, 1)
MODEL = {"N0": COUNT, "N1": COUNT, "s": VARIANCE, "mu": UNIT}
