"""The rule for equal values: what a mismatch between the two sides amounts to.

1. An entry is forgiven if it is within the rounding that was measured for that entry.
2. A case is set aside if the reference has no stable answer to it.
3. What is so tiny that it might be rounding is left undecided.
4. What vanishes on either side of the case is a difference at a tie or boundary.
5. All else is a difference.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..inputs.base import arrays_in, count_elements
from .nudges import (
    DIRECTIONS,
    STEPS,
    Direction,
    Line,
    run_lines,
    run_with_directed_rounding,
)
from .pairing import Leaf
from .sides import ROLES
from .trials import UNSTABLE, Contest, Mismatch, Status, Trial, entry_gaps, is_single

# The limits are empirical. Those that are shares are of the size of the result, or of
# 1.
MARGIN = 16  # times the measured noise; it leaves room for the luck of few samples
MOST_ROUNDING = 1e-3  # beyond this share, rounding leaves no answer to compare
MOST_AT_A_TIE = 1e-6  # the square root of a rounding error, as at a double root
MOST_INDIRECT = 1e-9  # where the measurement might have changed what the code does
LESS_ACCURATE = 1e4  # times the reference's rounding, which the candidate may have
TINY, SINGLE_FACTOR = (
    1e-12,
    1e6,
)  # in single precision, the small shares are this much larger
BESIDE_THE_LARGEST = (
    1e-10  # a constant matrix can spread this share over the small entries
)
SINGLE_EPSILON = 2.0**-23
ELEMENTS_AT_ONCE = 40_000  # in the cases that are weighed together, to limit memory


@dataclass
class Evidence:
    """What was measured around one trial."""

    lines: dict[Direction, Line] = field(default_factory=dict)
    moves: dict[str, Any] = field(default_factory=dict)  # under directed rounding


def weigh(
    contest: Contest, trials: Sequence[Trial], may_set_aside: bool = True
) -> None:
    """Decide each open mismatch of these trials, and remove those that are rounding."""
    group, elements = list[Trial](), 0
    for trial in filter(_open, trials):
        if any(problem.kind != "error" for problem in trial.problems.values()):
            trial.mismatches[0].status = "differs"
        elif may_set_aside and trial.replies["reference"].singular:
            _set_aside(trial, _open(trial))
        else:
            group.append(trial)
            elements += count_elements(
                [trial.case.arguments, trial.replies["reference"].outputs]
            )
        if elements > ELEMENTS_AT_ONCE:
            _weigh_together(contest, group, may_set_aside)
            group, elements = [], 0
    _weigh_together(contest, group, may_set_aside)


def _open(trial: Trial) -> list[Mismatch]:
    return [each for each in trial.mismatches if each.status == "open"]


def _set_aside(trial: Trial, unstable: Sequence[Mismatch]) -> None:
    trial.mismatches = [each for each in trial.mismatches if each not in unstable]
    if unstable and not trial.mismatches:
        trial.set_aside = UNSTABLE


def _weigh_together(
    contest: Contest, trials: Sequence[Trial], may_set_aside: bool
) -> None:
    evidence = {trial: Evidence() for trial in trials}
    for direction in DIRECTIONS:
        for trial, line in run_lines(
            contest, list(filter(_open, trials)), direction
        ).items():
            evidence[trial].lines[direction] = line
            _forgive(trial, evidence[trial])
    small = [t for t in trials if any(_is_small(t, each) for each in _open(t))]
    for trial, moves in run_with_directed_rounding(contest, small).items():
        evidence[trial].moves = moves
        _forgive(trial, evidence[trial])

    for trial in trials:
        unstable = [
            each
            for each in _open(trial)
            if may_set_aside and _drop_unstable(trial, each, evidence[trial])
        ]
        _set_aside(trial, unstable)
        for mismatch in _open(trial):
            mismatch.status = _status(trial, mismatch, evidence[trial])


def _sizes(reference: Any) -> Any:
    """The size of each entry, or 0 if it is not finite."""
    sizes = abs(np.asarray(reference).ravel() * np.float64(1))
    return np.where(np.isfinite(sizes), sizes, 0)


def _scale(reference: Any) -> float:
    """The size of a result: its largest entry, or 1 if that is larger."""
    return float(_sizes(reference).max(initial=1))


def _share_of_entry(share: float, reference: Any) -> Any:
    """A limit for each entry, which a large entry beside it hardly raises."""
    limit = share * np.maximum(_sizes(reference), 1) + TINY * _scale(reference)
    return (
        limit * min(SINGLE_FACTOR, MOST_ROUNDING / share)
        if is_single(reference)
        else limit
    )


def _is_small(trial: Trial, mismatch: Mismatch) -> bool:
    """Whether rounding could account for it at all."""
    if mismatch.gaps is None:
        return False
    return bool(
        mismatch.gaps.max()
        <= MOST_ROUNDING * _scale(trial.leaves[mismatch.path].reference)
    )


# Step 1: rounding that was measured.


def _forgive(trial: Trial, evidence: Evidence) -> None:
    for mismatch in _open(trial):
        if mismatch.gaps is None:
            continue
        is_rounding = mismatch.gaps <= _measured_rounding(
            trial, mismatch.path, evidence
        )
        trial.forgiven = mismatch.gaps[is_rounding].max(initial=trial.forgiven)
        mismatch.gaps = np.where(is_rounding, 0, mismatch.gaps)
        if not mismatch.gaps.any():
            trial.mismatches.remove(mismatch)


def _measured_rounding(trial: Trial, path: str, evidence: Evidence) -> Any:
    """The largest difference in each entry that the measurements account for."""
    value = trial.leaves[path].reference
    indirect = _share_of_entry(MOST_INDIRECT, value)
    if reals := evidence.lines.get("reals"):
        # The candidate's own rounding is no excuse for losing what the reference
        # resolves.
        is_resolved = reals.resolves("reference", path, value)
        indirect = np.where(
            is_resolved, np.minimum(indirect, MOST_ROUNDING * _sizes(value)), indirect
        )
    rounding = np.minimum(MARGIN * evidence.moves.get(path, 0), indirect)
    for direction, line in evidence.lines.items():
        own, other = (MARGIN * line.noise(role, path, value) for role in ROLES)
        noise = np.maximum(own, np.minimum(other, LESS_ACCURATE * own + indirect))
        limit = (
            _share_of_entry(MOST_AT_A_TIE, value) if direction == "scale" else indirect
        )
        rounding = np.maximum(rounding, np.minimum(noise, limit))

        is_usable = noise <= MOST_ROUNDING * _scale(value)
        if direction == "reals" and _takes_the_same_lines(trial, line):
            rounding = np.maximum(rounding, np.where(is_usable, noise, 0))
        elif direction == "scale":
            is_usable &= _is_erratic(line, path, value)
            rounding = np.maximum(rounding, np.where(is_usable, noise, 0))
    return rounding


def _takes_the_same_lines(trial: Trial, line: Line) -> bool:
    return trial.replies["reference"].ran <= line.replies["reference"][0].ran


def _is_erratic(line: Line, path: str, value: Any) -> Any:
    """Which entries scatter over many values, where a tie would jump between a few."""
    values = line.values("reference", path, value)
    if values is None:
        return np.zeros(value.size, bool)
    with np.errstate(invalid="ignore"):
        steps = abs(np.diff(np.sort(values, axis=0), axis=0))
        is_wide = steps > line.noise("reference", path, value) / 1000
    return is_wide.sum(axis=0) >= len(STEPS) // 2


# Step 2: no stable answer.


def _drop_unstable(trial: Trial, mismatch: Mismatch, evidence: Evidence) -> bool:
    """Drop the entries that have no stable answer. True if nothing else is left."""
    scaled = evidence.lines.get("scale")
    if mismatch.kind == "fails":
        return _fails_by_chance(trial, scaled)
    if not scaled:
        return False
    value, path = trial.leaves[mismatch.path].reference, mismatch.path
    free = evidence.lines.get("wholes") or evidence.lines.get("reals")
    if mismatch.gaps is None:  # such as a count of iterations, which rounding decides
        return bool(free and _changes_form(free, path) and _changes_form(scaled, path))

    noise = MARGIN * scaled.noise("reference", path, value)
    is_wild = noise > MOST_ROUNDING * _scale(value)
    if free:
        # Where ties are broken too, only rounding can make an entry jump.
        always_jumps = MARGIN * free.noise("reference", path, value) > noise / MARGIN
        is_wild &= always_jumps | _is_erratic(scaled, path, value)
    unstable = is_wild & (mismatch.gaps <= noise)
    if (values := scaled.values("reference", path, value)) is not None:
        is_finite = np.isfinite(values)
        unstable |= is_finite.any(axis=0) & ~is_finite.all(axis=0)
    if free:
        unstable |= _is_at_a_pole(trial, path, free)
    mismatch.gaps = np.where(unstable, 0, mismatch.gaps)
    return not mismatch.gaps.any()


def _changes_form(line: Line, path: str) -> bool:
    values = [getattr(leaves.get(path), "reference", None) for leaves in line.leaves]
    return len({x.shape if isinstance(x, np.ndarray) else x for x in values}) > 1


def _fails_by_chance(trial: Trial, scaled: Line | None) -> bool:
    replies = scaled.replies["reference"] if scaled else []
    if len({bool(reply.problem) for reply in replies}) > 1:
        return True
    if not trial.replies["candidate"].singular:
        return False
    # The candidate refuses a singular matrix, by which the reference has divided.
    results = arrays_in(trial.replies["reference"].outputs)
    largest = max(map(_scale, arrays_in(trial.case.arguments)), default=1)
    return not all((abs(array + 0.0) < largest / TINY).all() for array in results)


def _grows_toward_the_case(line: Line, leaf: Leaf) -> Any:
    """For each entry that grows as it would at a pole, its size nearby. Else Inf."""
    values = line.values("reference", leaf.path, leaf.reference)
    if values is None:
        return np.full(leaf.reference.size, np.inf)
    near, far = abs(values[0]), abs(values[-1])
    return np.where(near > 1.2 * far, near, np.inf)


def _is_at_a_pole(trial: Trial, path: str, line: Line) -> bool:
    """Whether a result grows without bound here, and is huge on both sides."""
    leaf = trial.leaves[path]
    nearby = _grows_toward_the_case(line, leaf)
    is_huge = [~(abs(x.ravel() + 0.0) <= 1000 * nearby) for x in leaf[1:]]
    is_pole = (nearby < np.inf) & is_huge[0] & is_huge[1]
    # Inf against NaN is no accident in a single number. In an array, one entry that is
    # lost spoils the others.
    if (
        leaf.reference.size == 1
        and not np.isfinite(np.r_[leaf.reference.flat, leaf.candidate.flat]).any()
    ):
        return False
    return bool(is_pole.any())


# Steps 3 to 5.


def _status(trial: Trial, mismatch: Mismatch, evidence: Evidence) -> Status:
    if mismatch.gaps is None:
        return "tie" if _is_at_a_tie(trial, mismatch, evidence) else "differs"
    leaf = trial.leaves[mismatch.path]
    given = max(map(_scale, arrays_in(trial.case.arguments)), default=1)
    is_tiny = mismatch.gaps <= _tiny(leaf.reference, leaf.candidate, given)
    if reals := evidence.lines.get("reals"):
        # Small quantities, such as energies in joules, are as real as large ones.
        is_real = [
            reals.resolves(role, leaf.path, getattr(leaf, role)) for role in ROLES
        ]
        is_tiny &= ~(is_real[0] & is_real[1])
    largest = _sizes(leaf.reference).max()
    is_tiny |= mismatch.gaps <= min(BESIDE_THE_LARGEST * largest, MOST_AT_A_TIE)
    if is_single(leaf.reference):  # each term of a long sum may be lost in part
        terms = count_elements(trial.case.arguments)
        is_tiny |= mismatch.gaps <= terms * SINGLE_EPSILON * _sizes(leaf.reference)
    if is_tiny.all():
        return "maybe rounding"
    # A singular matrix is no tie: the results beside it say nothing about this one.
    nearby = [_grows_toward_the_case(line, leaf) for line in evidence.lines.values()]
    huge = _scale(leaf.reference) / MOST_ROUNDING
    is_singular = any(((huge < sizes) & (sizes < np.inf)).any() for sizes in nearby)
    is_singular |= trial.replies["reference"].singular
    if not is_singular and _is_at_a_tie(trial, mismatch, evidence):
        mismatch.gaps = np.where(is_tiny, 0, mismatch.gaps)
        return "tie"

    # Rounding of this size was seen, but it is too much to forgive unasked.
    noises = [
        line.noise("candidate", leaf.path, leaf.reference)
        for line in evidence.lines.values()
    ]
    noises.append(evidence.moves.get(leaf.path, np.zeros(mismatch.gaps.size)))
    seen = MARGIN * np.max(noises, axis=0)
    may_be_rounding = mismatch.gaps <= np.minimum(
        seen, MOST_ROUNDING * _scale(leaf.reference)
    )
    if is_single(leaf.candidate) and not is_single(leaf.reference):
        may_be_rounding[:] = False
    if (is_tiny | may_be_rounding).all():
        return "maybe rounding"
    mismatch.gaps = np.where(is_tiny | may_be_rounding, 0, mismatch.gaps)
    return "differs"


def _tiny(reference: Any, candidate: Any, given: float = 1) -> Any:
    """The difference that might be rounding in a constant, such as sin(pi) for 0.

    `given` is the size of the arguments, whose rounding a residual shows.
    """
    scale = _scale(reference)
    usual = min(scale, 1e6)
    is_residual = np.minimum(_sizes(reference), _sizes(candidate)) <= TINY * usual
    tiny = TINY * np.where(
        is_residual, max(scale / 1000, usual, min(10 * given, 1e6)), usual
    )
    return tiny * SINGLE_FACTOR if is_single(reference) else tiny


def _is_at_a_tie(trial: Trial, mismatch: Mismatch, evidence: Evidence) -> bool:
    """Whether the two sides agree just beside the case, in both directions."""
    if (line := evidence.lines.get("reals")) and _agree_beside(line, mismatch):
        return True
    line = evidence.lines.get("wholes")
    if not (line and _agree_beside(line, mismatch)):
        return False
    # Moved labels match nothing on either side, as in v == 1, which proves no tie.
    if mismatch.gaps is None:
        return mismatch.kind != "fails"
    first, second = (each.leaves[mismatch.path].reference for each in line.neighbours)
    own = trial.leaves[mismatch.path][1:]
    return not _is_near(first, second) or any(_is_near(first, value) for value in own)


def _is_near(first: Any, second: Any) -> bool:
    if np.size(first) != np.size(second):
        return False
    return bool(
        entry_gaps(first, second).max(initial=0) <= MOST_AT_A_TIE * _scale(first)
    )


def _is_far_closer(leaf: Leaf, gaps: Any) -> bool:
    """At a tie the difference vanishes. It does not merely dip below the tolerance."""
    if not all(
        np.size(value) == gaps.size and isinstance(value, np.ndarray)
        for value in leaf[1:]
    ):
        return True  # the result has another form there
    return bool(entry_gaps(*leaf[1:])[gaps > 0].max() <= gaps.max() / 1000)


def _agree_beside(line: Line, own: Mismatch) -> bool:
    """At the mismatch's path, or at all paths if a side fails in the case itself."""
    path = own.path
    for neighbour in line.neighbours:
        if neighbour.problems or (path and path not in neighbour.leaves):
            return False
        if own.gaps is not None and not _is_far_closer(
            neighbour.leaves[path], own.gaps
        ):
            return False
        for mismatch in neighbour.mismatches:
            if mismatch.kind == "changed" or (path and mismatch.path != path):
                continue
            if mismatch.gaps is None:
                return False
            leaf = neighbour.leaves[mismatch.path]
            noise = sum(line.noise(role, leaf.path, leaf.reference) for role in ROLES)
            rounding = MARGIN * noise + _tiny(*leaf[1:])
            if (
                mismatch.gaps
                > np.minimum(rounding, MOST_ROUNDING * _scale(leaf.reference))
            ).any():
                return False
    return True
