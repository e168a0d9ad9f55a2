"""How hard to look, and what to accept."""

from collections.abc import Collection
from dataclasses import dataclass

from ..errors import CannotRun
from .pairing import ALLOWANCES

FUNCTION_CASES, SCRIPT_RUNS = 300, 3  # by default, where anything varies


@dataclass(frozen=True)
class Options:
    like: str | None = None
    allow: Collection[str] = ()
    rtol: float = 1e-9
    cases: int | None = None
    seed: int = 0
    timeout: float = 10.0  # for one call

    def __post_init__(self) -> None:
        for word in set(self.allow) - set(ALLOWANCES):
            raise CannotRun(
                f"Only {' and '.join(ALLOWANCES)} can be allowed, not {word!r}."
            )
        if not 0 <= self.rtol < 1:
            raise CannotRun(f"rtol must be from 0 to below 1, not {self.rtol}.")
        if self.cases is not None and self.cases < 1:
            raise CannotRun(f"There must be at least 1 case, not {self.cases}.")
        if not self.timeout > 0:
            raise CannotRun(f"The time-out must be above 0, not {self.timeout}.")
