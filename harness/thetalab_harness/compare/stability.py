"""Does Octave's own answer jump under a tiny move? Then a difference proves nothing."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from statistics import median
from typing import Any

import numpy as np

from ..bridge.calls import Reply
from ..verify.check import Arguments, Judgement
from .inputs import Inputs, arrays_in, each_leaf, is_whole
from .pairing import Leaf, largest, leaves

NUDGE = 2.0**-43  # about 1e-13, relative
NUDGES = 16  # for each case
EXPLAINS = 100  # times a jump is the largest difference that it accounts for
WILD = 1e-3  # a jump of this share of a result accounts for any difference
NOISE = 1e-12  # of the arguments' size: what rounding leaves of a 0

ALIKE = ((NUDGE, 0), (-NUDGE, 0), (0, NUDGE), (0, -NUDGE))  # scalings and shifts

# For each case and its variants: Octave's own reply, and those to the variants.
Run = Callable[
    [Sequence[tuple[Judgement, list[Arguments]]]], list[tuple[Reply, list[Reply]]]
]
Jumps = dict[str, float]  # by path; the empty one stands for the whole call


class UsualJumps:
    """Rounding moves in steps, so one case may sit still where most others jump."""

    def __init__(self) -> None:
        self.shares: dict[str, list[float]] = {}

    def add(self, judgement: Judgement, jumps: Jumps) -> None:
        for path, value in judgement.results.get("octave", {}).items():
            shares = self.shares.setdefault(path, [])
            if len(shares) < 50 and largest(value) and jumps.get(path, 0) < math.inf:
                shares.append(jumps.get(path, 0) / largest(value))

    def at_least(self, judgement: Judgement, jumps: Jumps) -> Jumps:
        return jumps | {
            path: max(jumps.get(path, 0), median(self.shares[path]) * largest(value))
            for path, value in judgement.results.get("octave", {}).items()
            if self.shares[path]
        }


def find_jumps(suspects: Sequence[Judgement], inputs: Inputs, run: Run) -> list[Jumps]:
    """Whole numbers are nudged only in arrays, and not where they act as labels.

    Scaling or shifting all of an array alike keeps its ties. If that changes the
    answer, the code looks at the very numbers, as in `y == 1`, `x >= 0` or `x(k)`.
    """
    tried = [
        (j, name)
        for j in suspects
        for name, value in j.case.arguments.items()
        if _is_whole_array(value, inputs)
    ]
    alike = [
        (
            j,
            [
                j.case.arguments | {name: j.case.arguments[name] * (1 + a) + b}
                for a, b in ALIKE
            ],
        )
        for j, name in tried
    ]
    labels = {
        each
        for each, replies in zip(tried, run(alike), strict=True)
        if _is_wild(*replies)
    }

    rng = np.random.Generator(np.random.PCG64(0))
    nudged = [
        (
            j,
            [
                _nudged(j.case.arguments, {n for k, n in labels if k is j}, inputs, rng)
                for _ in range(NUDGES)
            ],
        )
        for j in suspects
    ]
    return [_jumps(*replies) for replies in run(nudged)]


def _is_whole_array(value: Any, inputs: Inputs) -> bool:
    if not isinstance(value, np.ndarray) or value.dtype == bool:
        return False
    return value.dtype.kind in "iu" or (not inputs.floats_are_reals and is_whole(value))


def _nudged(
    arguments: Arguments, labels: set[str], inputs: Inputs, rng: Any
) -> Arguments:
    def nudge(name: str, array: Any) -> Any:
        real = np.asarray(array).dtype.kind in "fc"
        if name in labels or not (real or _is_whole_array(arguments[name], inputs)):
            return array
        size = np.where(array == 0, largest(np.asarray(array)) or 1, abs(array))
        shift = np.nan_to_num(size, posinf=0) * rng.uniform(-1, 1, np.shape(array))
        return inputs.nudged(name, array + NUDGE * shift)

    return {name: each_leaf(v, partial(nudge, name)) for name, v in arguments.items()}


def _jumps(own: Reply, nudged: Sequence[Reply]) -> Jumps:
    jumps: Jumps = {}
    for reply in nudged:
        if bool(own.problem) != bool(reply.problem):
            jumps[""] = math.inf
        for k, pair in enumerate(zip(own.outputs, reply.outputs, strict=False), 1):
            for leaf in leaves(f"out{k}", *pair):
                wild = gap(leaf) > WILD * largest(leaf.octave) > 0
                jumps[leaf.path] = max(
                    math.inf if wild else gap(leaf), jumps.get(leaf.path, 0)
                )
    return jumps


def _is_wild(own: Reply, nudged: Sequence[Reply]) -> bool:
    """An answer that has blown up says nothing of labels: it is singular."""
    found = [leaf.octave for value in own.outputs for leaf in leaves("", value, value)]
    tame = all(
        np.all(abs(x + 0.0) < 1 / NOISE) for x in found if isinstance(x, np.ndarray)
    )
    jumps = _jumps(own, nudged).values()
    return tame and max(jumps, default=0) > WILD


@np.errstate(all="ignore")
def gap(leaf: Leaf) -> float:
    """The largest difference; infinite between values that cannot be subtracted."""
    _, ours, theirs = leaf
    if not (isinstance(ours, np.ndarray) and isinstance(theirs, np.ndarray)):
        return 0 if type(ours) is type(theirs) and ours == theirs else math.inf
    if ours.squeeze().shape != theirs.squeeze().shape:
        return math.inf if ours.size or theirs.size else 0
    ours, theirs = ours.ravel() + 0.0, theirs.ravel() + 0.0
    same = (ours == theirs) | (np.isnan(ours) & np.isnan(theirs))
    distance = np.where(same, 0, abs(ours - theirs)).max(initial=0)
    return math.inf if np.isnan(distance) else float(distance)


def jump_at(path: str, jumps: Jumps) -> float:
    related = (v for p, v in jumps.items() if _holds(p, path) or _holds(path, p))
    return max(related, default=0)


def _holds(outer: str, inner: str) -> bool:
    return not outer or (inner + ".").startswith((outer + ".", outer + "{"))


def is_explained(leaf: Leaf, jumps: Jumps) -> bool:
    return gap(leaf) <= EXPLAINS * jump_at(leaf.path, jumps)


def is_noise(leaf: Leaf, jumps: Jumps, arguments: Arguments) -> bool:
    """Both sides give what rounding leaves of a 0, as for a residual."""
    scale = max(map(largest, arrays_in(arguments)), default=0) or 1
    own = largest(leaf.octave)
    tiny = own + gap(leaf) <= NOISE * max(scale, min(scale * scale, 1e300))
    if not any(jumps.values()):  # nothing could be moved, so its size must tell
        return tiny and (own == 0 or 1e-17 < own + gap(leaf) < 1e-14 * scale)
    return tiny and (own == 0 or jump_at(leaf.path, jumps) > own * WILD)
