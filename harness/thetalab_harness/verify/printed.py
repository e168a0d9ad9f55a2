"""The numbers in a script's output, each with the precision it was printed to."""

import math
import re
from decimal import Decimal
from typing import NamedTuple

NUMBER = re.compile(
    r"(?<![\w.])[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?|inf\b|nan\b)",
    re.IGNORECASE,
)


class Printed(NamedTuple):
    text: str
    before: str  # the start of its line
    line: int

    @property
    def value(self) -> float:
        return float(self.text)

    @property
    def digits(self) -> int:
        return len(Decimal(self.text).as_tuple().digits)

    @property
    def precision(self) -> float:
        """Half a unit of the last digit."""
        exponent = Decimal(self.text).as_tuple().exponent
        return 0.5 * 10.0 ** min(exponent, 300) if isinstance(exponent, int) else 0.0

    def shows(self, value: float, tolerance: float = 0.0) -> bool:
        if not math.isfinite(value):
            return str(self.value) == str(float(value))
        # A bare 0 or 1 does not stand for 0.3 or 0.7.
        rounding = (
            self.precision if self.precision != 0.5 else 5e-6 * max(abs(value), 1)
        )
        return abs(self.value - value) <= rounding * (1 + 1e-9) + tolerance


def printed_numbers(text: str) -> list[Printed]:
    return [
        Printed(match[0], line[max(match.start() - 200, 0) : match.start()], row)
        for row, line in enumerate(text.splitlines())
        for match in NUMBER.finditer(line)
    ]
