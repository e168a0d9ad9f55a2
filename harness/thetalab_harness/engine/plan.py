"""What a search needs to know about the code that it compares."""

from collections.abc import Callable
from dataclasses import dataclass

from ..inputs.constants import Constants
from .tally import Tally
from .trials import Trial


@dataclass(frozen=True, kw_only=True)
class Plan:
    """How many cases to try, and what the code tells about which ones."""

    cases: int
    most_steps: float  # of work, after which no more of the usual cases are run
    seed: int
    constants: Constants
    skips_repeats: (
        bool  # whether a case with the arguments of an earlier one is left out
    )
    has_branches: bool  # these three are about the reference
    asks_if_empty: bool  # whether it tests an argument for that
    has_defaults: bool  # whether it may do without some arguments
    fewest_arguments: int  # that the candidate can be called with at all
    runs_ahead: bool  # whether the sides may work while the last batch is judged
    is_broken: Callable[[Trial], bool]  # whether a side could not run at all
    has_lines_left: Callable[[Tally], bool]  # that have not yet run
