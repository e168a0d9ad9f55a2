"""What each argument may be. Refusals and shrinking both follow from this."""

import math
import sys
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np


@dataclass(frozen=True)
class Domain:
    low: float = -math.inf
    high: float = math.inf
    whole: bool = False
    or_infinite: bool = False
    form: Literal["single", "array", "vector"] = "single"  # an array broadcasts

    def allows(self, value: Any) -> bool:
        inside = (value >= self.low) & (value <= self.high)
        inside = inside | ((value == math.inf) & self.or_infinite)
        return bool(np.all(inside & ((np.floor(value) == value) | (not self.whole))))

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
    def array(self) -> "Domain":
        return replace(self, form="array")

    @property
    def vector(self) -> "Domain":
        return replace(self, form="vector")


LARGEST, SMALLEST = sys.float_info.max, math.ulp(0)

ANY = Domain()
FINITE = Domain(-LARGEST, LARGEST)
POSITIVE = Domain(SMALLEST, LARGEST)
NOT_NEGATIVE = Domain(0, LARGEST)
COUNT = Domain(0, 1e12, whole=True)
VARIANCE = Domain(1e-12, 1e12, or_infinite=True)
UNIT = Domain(0, 1)
MODEL = {"N0": COUNT, "N1": COUNT, "s": VARIANCE, "mu": UNIT}
