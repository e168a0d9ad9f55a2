"""Run cases on both sides, and find where their results are not plainly equal."""

import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from ..bridge.calls import Problem, Reply
from ..bridge.values import octave_class
from ..inputs.base import Inputs
from .conventions import Conventions
from .pairing import Leaf, is_opaque
from .sides import ROLES, Case, Role, Side

SINGLE_RTOL = 1e-5  # where the reference itself works in single precision
SMALLEST_NORMAL = float(np.finfo(float).tiny)  # below it, doubles lose their digits
SLOW_STEPS, SLOW_SECONDS = 20_000, 0.5  # for one call; about the same amount of work

# Why a case is set aside.
BOTH_FAIL = "both sides fail"
OUTSIDE = "the reference refuses the arguments"
UNSTABLE = "the reference has no stable answer"
NOTHING = "there is no result"
OPAQUE = "a result cannot be compared"
UNSHARED = "a random distribution is not shared"

type Kind = Literal["value", "shape", "type", "missing", "extra", "changed", "fails"]
# What the rule for equal values made of a mismatch. An open one has not been weighed.
type Status = Literal["open", "maybe rounding", "tie", "differs"]


class Tolerance(NamedTuple):
    """What the user accepts in each entry, without any measurement."""

    rtol: float
    atol: float


@dataclass(eq=False)
class Mismatch:
    """One result in which the two sides are not plainly equal, in one case."""

    path: str  # of the result or the changed argument; empty if a side fails
    kind: Kind
    gaps: Any = None  # for values: the difference in each entry that is still in doubt
    status: Status = "open"


@dataclass(eq=False)
class Trial:
    """One case, with what both sides made of it."""

    case: Case
    replies: dict[Role, Reply]
    leaves: dict[str, Leaf] = field(default_factory=dict)
    mismatches: list[Mismatch] = field(default_factory=list)
    set_aside: str = ""  # why it counts neither for nor against
    forgiven: float = 0.0  # the largest difference that was measured to be rounding

    @property
    def problems(self) -> dict[Role, Problem]:
        """Of the sides that gave no result."""
        return {
            role: each.problem for role, each in self.replies.items() if each.problem
        }

    @property
    def steps(self) -> int:
        """A measure of the work that it took, in lines of Python.

        It is the same in every run, unless a call is so slow that only time can tell.
        """
        seconds = max(reply.seconds for reply in self.replies.values())
        by_time = (
            int(seconds * SLOW_STEPS / SLOW_SECONDS) if seconds > SLOW_SECONDS else 0
        )
        return max(by_time, *(reply.steps for reply in self.replies.values()))

    @property
    def is_slow(self) -> bool:
        """True if running it dozens of times more would try the user's patience."""
        return self.steps > SLOW_STEPS


@dataclass
class Contest:
    """A reference and a candidate, with all that is needed to compare one case."""

    sides: dict[Role, Side]
    inputs: Inputs
    pair: Callable[[Reply, Reply], Iterable[Leaf]]  # lays two results side by side
    conventions: Conventions
    tolerance: Tolerance
    works_in_single: bool = False  # whether the reference may, whatever it returns
    # Arrays of whole numbers that the reference refuses once they are moved.
    indices: set[str] = field(default_factory=set)
    # The measurements that made a side hang or crash, and are not tried again.
    given_up: set[str] = field(default_factory=set)

    def submit(
        self,
        role: Role,
        cases: Sequence[Case],
        measured: bool = False,
        rounding: int = 0,
    ) -> Future[list[Reply]]:
        """Start one side on these cases."""
        side = self.sides[role]
        return side.submit_cases(
            cases, self.inputs, self.conventions, measured, rounding
        )

    def run(self, cases: Sequence[Case], measured: bool = False) -> list[Trial]:
        """Run both sides on these cases. The mismatches are still open."""
        futures = [self.submit(role, cases, measured) for role in ROLES]
        rows = zip(cases, *(future.result() for future in futures), strict=True)
        return [self.trial(*row) for row in rows]

    def leaves(
        self, reference: Reply, candidate: Reply, *, learns: bool = False
    ) -> dict[str, Leaf]:
        """The two results by path, with the allowed conventions undone."""
        found = self.pair(reference, candidate)
        return {leaf.path: self.conventions.arranged(leaf, learns) for leaf in found}

    def trial(
        self, case: Case, reference: Reply, candidate: Reply, *, learns: bool = False
    ) -> Trial:
        """Compare two replies. If it `learns`, they may fix the port's conventions."""
        trial = Trial(case, {"reference": reference, "candidate": candidate})
        if reference.problem or candidate.problem:
            kinds = [problem.kind for problem in trial.problems.values()]
            if case.may_be_refused and reference.problem and set(kinds) == {"error"}:
                trial.set_aside = OUTSIDE
            elif kinds == ["error", "error"]:
                trial.set_aside = BOTH_FAIL
            else:
                trial.mismatches = [Mismatch("", "fails")]
            return trial

        trial.leaves = self.leaves(reference, candidate, learns=learns)
        comparable = [leaf for leaf in trial.leaves.values() if not _is_opaque(leaf)]
        found = (find_mismatch(leaf, self.tolerance) for leaf in comparable)
        trial.mismatches = [mismatch for mismatch in found if mismatch]
        is_unshared = reference.unshared or candidate.unshared
        languages = {side.language for side in self.sides.values()}
        if trial.mismatches and is_unshared and len(languages) == 2:
            trial.mismatches, trial.set_aside = [], UNSHARED
        if candidate.changed and candidate.changed != reference.changed:
            trial.mismatches.append(
                Mismatch(candidate.changed, "changed", status="differs")
            )
        if trial.mismatches:
            trial.set_aside = ""
        elif len(comparable) < len(trial.leaves):
            trial.set_aside = OPAQUE
        elif all(_is_blank(leaf.reference) for leaf in comparable):
            trial.set_aside = trial.set_aside or NOTHING
        return trial


def _is_opaque(leaf: Leaf) -> bool:
    if leaf.reference is None or leaf.candidate is None:
        return False
    return is_opaque(leaf.reference) or is_opaque(leaf.candidate)


def _is_blank(value: Any) -> bool:
    """True for no value, an empty one, and one that is all NaN."""
    if isinstance(value, np.ndarray):
        return not (value == value).any()
    return value is None


def is_single(value: Any) -> bool:
    """True for an array in single precision."""
    return octave_class(value) == "single"


def find_mismatch(leaf: Leaf, tolerance: Tolerance) -> Mismatch | None:
    """Compare two values entry by entry. Axes of length 1 do not count."""
    path, reference, candidate = leaf
    if not (isinstance(reference, np.ndarray) and isinstance(candidate, np.ndarray)):
        if type(reference) is type(candidate):
            return None if reference == candidate else Mismatch(path, "value")
        if reference is None or candidate is None:
            return Mismatch(path, "extra" if reference is None else "missing")
        return Mismatch(path, "type")
    if reference.size == candidate.size == 0:
        return None
    if reference.size == candidate.size == 1 and reference.dtype.char == "d":
        # The commonest case by far, and many times quicker without NumPy.
        number = reference.item()
        if abs(number - candidate.item()) <= tolerance.rtol * abs(number) < math.inf:
            return None
    if reference.squeeze().shape != candidate.squeeze().shape:
        return Mismatch(path, "shape")

    rtol = max(tolerance.rtol, SINGLE_RTOL) if is_single(reference) else tolerance.rtol
    if reference.dtype.kind in "iu":
        rtol = 0  # integers are exact, however large they are
    gaps = entry_gaps(reference, candidate)
    size = abs(reference.ravel() + 0.0)
    with np.errstate(invalid="ignore"):
        is_close = (gaps <= tolerance.atol + SMALLEST_NORMAL + rtol * size) & (
            gaps < np.inf
        )
    is_close |= gaps == 0
    return (
        None if is_close.all() else Mismatch(path, "value", np.where(is_close, 0, gaps))
    )


@np.errstate(all="ignore")
def entry_gaps(first: Any, second: Any) -> Any:
    """The distance between each two entries, by rows.

    NaN is infinitely far from a number.
    """
    a, b = np.asarray(first).ravel(), np.asarray(second).ravel()
    gaps = abs(a.astype(complex if a.dtype.kind == "c" else float) - b)
    if a.dtype.kind in "iu" and b.dtype.kind in "iu":
        return np.where(a == b, 0, np.maximum(gaps, 1))  # doubles cannot hold 64 bits
    if np.isfinite(gaps).all():
        return gaps
    same = (a == b) | (np.isnan(a) & np.isnan(b))
    if a.dtype.kind == b.dtype.kind == "c":  # libraries differ on the parts of infinity
        same |= np.isinf(a) & np.isinf(b) & (np.isnan(a) | np.isnan(b))
    return np.where(same, 0, np.where(np.isnan(gaps), np.inf, gaps))
