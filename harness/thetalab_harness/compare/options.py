"""How hard to look, and what to accept."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..engine.conventions import split_allowance
from ..errors import CannotRun

FUNCTION_CASES, SCRIPT_RUNS = 300, 3  # by default, where anything varies


@dataclass(frozen=True)
class Options:
    """The options of `compare`, checked."""

    like: str | None = None
    allow: Collection[str] = ()
    shared_allow: Collection[str] = ()  # those of a toolbox, for outputs that some lack
    rtol: float = 1e-9
    atol: float = 0.0
    cases: int | None = None
    seed: int = 0
    timeout: float = 10.0  # for one call
    path: Sequence[Path] = ()
    all_lines: bool = False

    def __post_init__(self) -> None:
        for text in self.allow:
            split_allowance(text)
        for folder in self.path:
            if not folder.is_dir():
                raise CannotRun(f"There is no folder {folder}, which --path names.")
        if not 0 <= self.atol < math.inf:
            raise CannotRun(f"atol must be finite and at least 0, not {self.atol}.")
        if not 0 <= self.rtol < 1:
            raise CannotRun(f"rtol must be from 0 to below 1, not {self.rtol}.")
        if not 0 <= self.seed < 2**32:
            raise CannotRun(f"The seed must be from 0 to 2^32 - 1, not {self.seed}.")
        if self.cases is not None and self.cases < 1:
            raise CannotRun(f"There must be at least 1 case, not {self.cases}.")
        if not self.timeout > 0:
            raise CannotRun(f"The time-out must be above 0, not {self.timeout}.")
