"""Measure rounding: run a side on inputs that are nudged along a short straight line.

Over so short a line, exact results lie on a parabola. What they scatter around it is
rounding. The line starts just beside the case, so a tie at the case does not disturb
it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np

from ..bridge.calls import Reply
from ..bridge.values import Sparse, octave_class
from ..inputs.base import arrays_in, each_leaf, is_whole
from ..inputs.forms import Formed, formed
from .pairing import Leaf
from .sides import ROLES, Case, Role
from .trials import Contest, Trial, entry_gaps, is_single

# "reals" moves each real number its own way, which breaks ties. "wholes" also moves the
# arrays of whole numbers. "scale" shrinks all of them alike, which keeps ties and
# zeros.
type Direction = Literal["reals", "wholes", "scale"]
DIRECTIONS: tuple[Direction, ...] = ("reals", "wholes", "scale")

# Uneven, since rounding errors can run in step with evenly spaced points.
STEPS = np.array([16, 17.1, 17.9, 19.3, 20.2, 21.4, 22.1, 23.3, 24.2, 25.7, 26.6, 28])
UNIT, SINGLE_UNIT = 2.0**-32, 2.0**-16  # of a step, relative to each number


def _third_differences() -> Any:
    """Weights that cancel a parabola, and leave noise at its own size."""
    weights = np.zeros((len(STEPS) - 3, len(STEPS)))
    for row in range(len(weights)):
        points = STEPS[row : row + 4]
        weights[row, row : row + 4] = 1 / (points[:, None] - points + np.eye(4)).prod(1)
    return weights / np.linalg.norm(weights, axis=1, keepdims=True)


WEIGHTS = _third_differences()


def nudged_cases(
    contest: Contest, case: Case, reference: Reply, direction: Direction
) -> list[Case]:
    """The points of the line, and then the mirror image of its first point.

    There are none if the case has nothing to move in this direction.
    """
    arrays = arrays_in([case.arguments, reference.outputs])
    coarse = contest.works_in_single or any(map(is_single, arrays))
    rng = np.random.Generator(np.random.PCG64(case.seed))
    inputs, has_moved = contest.inputs, set[bool]()

    def velocity(name: str, value: Any) -> Any:
        array = np.asarray(value)
        reals, wholes = _movable(value, inputs.is_real(name))
        if direction == "reals" or name in contest.indices:
            wholes = np.zeros_like(wholes)
        size = np.where(np.isfinite(array), array, 0) + 0.0
        if direction == "scale":
            speed = -size
        else:
            size = abs(size)
            size = np.where(size == 0, size.max(initial=0) or inputs.unit(name), size)
            speed = size * rng.uniform(-1, 1, array.shape)
            if array.dtype.kind == "c":
                speed = speed + 1j * size * rng.uniform(-1, 1, array.shape)
        speed = np.where(reals | wholes, speed, 0)
        has_moved.add(bool(np.any(speed * wholes if direction == "wholes" else speed)))
        return speed

    def moved(name: str, step: float, value: Any, speeds: Any) -> Any:
        if not np.any(speed := next(speeds)):
            return value
        array = np.asarray(inputs.kept_in_range(name, value, step * speed))
        array = array.astype(value.dtype) if is_single(value) else array
        if isinstance(value, Formed):
            return formed(array, value.form)
        if isinstance(value, np.ndarray):
            return array.view(type(value))
        return array[()] if isinstance(value, np.generic) else array.item()

    speeds = {
        name: arrays_in(each_leaf(value, partial(velocity, name)))
        for name, value in case.arguments.items()
    }
    if not any(has_moved):
        return []
    steps = np.r_[STEPS, -STEPS[0]] * (SINGLE_UNIT if coarse else UNIT)
    return [
        replace(
            case,
            arguments={
                name: each_leaf(
                    value, partial(moved, name, step, speeds=iter(speeds[name]))
                )
                for name, value in case.arguments.items()
            },
            key=(*case.key, direction, point),
        )
        for point, step in enumerate(steps)
    ]


def _movable(value: Any, is_real: bool | None) -> tuple[Any, Any]:
    """Which entries are real numbers, and which are whole numbers that may be moved.

    A single whole number is never moved, as it is nearly always a count or an option.
    """
    array = np.asarray(value)
    every = np.ones(array.shape, bool)
    if array.dtype.kind == "b" or (array.dtype.kind in "iu" and octave_class(value)):
        return ~every, ~every
    if isinstance(value, Sparse):
        every = array != 0
    if isinstance(value, Formed) and value.form.is_real:
        is_real = True
    if is_real is None and array.dtype.kind in "fc":
        reals = every & (np.round(array) != array)
    else:
        reals = every & bool(is_real)
    return reals, every & ~reals & (array.ndim > 0)


def find_indices(contest: Contest, case: Case) -> set[str]:
    """The arguments whose whole numbers the reference refuses once they are moved."""
    names = [
        name
        for name, value in case.arguments.items()
        if not contest.inputs.is_real(name)
        and any(array.ndim and is_whole(array + 0.0) for array in arrays_in(value))
    ]
    line = nudged_cases(contest, case, Reply(), "wholes") if names else []
    if not line:
        return set()
    cases = [
        replace(case, arguments=case.arguments | {n: line[0].arguments[n]})
        for n in names
    ]
    replies = contest.submit("reference", cases).result()
    return {name for name, reply in zip(names, replies, strict=True) if reply.problem}


@dataclass
class Line:
    """What both sides gave along one line of nudged inputs."""

    replies: dict[Role, list[Reply]]
    leaves: list[dict[str, Leaf]]  # at each point
    neighbours: list[Trial]  # on either side of the case

    def values(self, role: Role, path: str, like: Any) -> Any:
        """A row for each point, or None unless all have a result of this shape."""
        if any(reply.problem for reply in self.replies[role]):
            return None
        found = [getattr(leaves.get(path), role, None) for leaves in self.leaves]
        shape = np.squeeze(like).shape
        if not all(
            isinstance(x, np.ndarray) and x.squeeze().shape == shape for x in found
        ):
            return None
        return np.array([np.asarray(x).ravel() for x in found]) * np.float64(1)

    @np.errstate(all="ignore")
    def noise(self, role: Role, path: str, like: Any) -> Any:
        """The rounding error in each entry of a result.

        It is 0 where it is not known.
        """
        values = self.values(role, path, like)
        if values is None:
            return np.zeros(np.size(like))
        scatter = abs(WEIGHTS @ (values - values[0])).max(axis=0)
        return np.where(np.isfinite(scatter), scatter, 0)

    @np.errstate(all="ignore")
    def resolves(self, role: Role, path: str, value: Any) -> Any:
        """Which entries follow the inputs smoothly, unlike a residue of rounding."""
        values = self.values(role, path, value)
        if values is None:
            return np.zeros(np.size(value), bool)
        size = abs(np.ravel(value) + 0.0)
        is_near = abs(values[0] - np.ravel(value)) < size / 1000
        moves = abs(values[-1] - values[0]) > 100 * self.noise(role, path, value)
        return is_near & moves


def run_lines(
    contest: Contest, trials: Sequence[Trial], direction: Direction
) -> dict[Trial, Line]:
    """Run both sides along a line for each of the trials that has one."""
    if direction in contest.given_up:
        return {}
    lines = {
        t: nudged_cases(contest, t.case, t.replies["reference"], direction)
        for t in trials
    }
    cases = [case for line in lines.values() for case in line]
    futures = [
        contest.submit(role, cases, measured=role == "reference") for role in ROLES
    ]
    replies = [future.result() for future in futures]
    if any(r.problem and r.problem.ends_process for side in replies for r in side):
        contest.given_up.add(direction)
        return {}
    rows = zip(cases, *replies, strict=True)
    return {
        trial: _line(contest, trial, [next(rows) for _ in line])
        for trial, line in lines.items()
        if line
    }


def _line(
    contest: Contest, trial: Trial, rows: Sequence[tuple[Case, Reply, Reply]]
) -> Line:
    def paired(*replies: Reply) -> dict[str, Leaf]:
        """If one side fails here, the other is paired with its first reply."""
        own = trial.replies.values()
        usable = [
            old if new.problem else new for new, old in zip(replies, own, strict=True)
        ]
        return {} if any(each.problem for each in usable) else contest.leaves(*usable)

    *points, mirror = rows
    return Line(
        {
            "reference": [row[1] for row in points],
            "candidate": [row[2] for row in points],
        },
        [paired(*row[1:]) for row in points],
        [contest.trial(*points[0]), contest.trial(*mirror)],
    )


def run_with_directed_rounding(
    contest: Contest, trials: Sequence[Trial]
) -> dict[Trial, dict[str, Any]]:
    """How far each entry moves when Python rounds up, down or toward 0, by path.

    This needs no inputs to move, so it serves scripts and constants too. Octave cannot
    change its rounding.
    """
    roles = [role for role in ROLES if contest.sides[role].language == "python"]
    moves: dict[Trial, dict[str, Any]] = {trial: {} for trial in trials}
    for role, rounding in ((role, k) for role in roles[:1] for k in (1, 2, 3)):
        if "rounding" in contest.given_up:
            break
        replies = contest.submit(
            role, [t.case for t in trials], rounding=rounding
        ).result()
        for trial, reply in zip(trials, replies, strict=True):
            if reply.problem:
                if reply.problem.ends_process:
                    contest.given_up.add("rounding")
                continue
            for path, leaf in contest.leaves(
                *(trial.replies | {role: reply}).values()
            ).items():
                old, new = (
                    getattr(trial.leaves.get(path), role, None),
                    getattr(leaf, role),
                )
                if (
                    isinstance(old, np.ndarray)
                    and isinstance(new, np.ndarray)
                    and old.size == new.size
                ):
                    gaps = np.nan_to_num(entry_gaps(old, new), posinf=0)
                    moves[trial][path] = np.maximum(gaps, moves[trial].get(path, 0))
    return moves
