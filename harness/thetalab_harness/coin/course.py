"""What a course asks of its students: the number of trials, and the prior."""

from typing import NamedTuple


class Setting(NamedTuple):
    trials: int = 20
    s: float = 0.1
    mu: float = 0
