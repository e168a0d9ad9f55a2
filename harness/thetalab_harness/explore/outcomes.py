"""Exercise 4c: what becomes of an ascent, and what to change."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

import thetalab

from ..verify.expected import Array

CLOSE_ENOUGH = 1e-6  # as in the lab
FAR = 1000  # times the largest root
MAP_STEPS = 2000  # the most that a map of outcomes takes, to bound its memory
MORE_STEPS = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000)  # what advice may ask for


class Outcome(IntEnum):
    """docs/commands.md defines each of these."""

    CONVERGED = 0
    ON_ITS_WAY = 1
    OSCILLATING = 2
    OTHER_ROOT = 3
    UNSETTLED = 4
    DIVERGED = 5

    @property
    def label(self) -> str:
        return (
            "converged",
            "still on its way",
            "oscillating",
            "left, settled on another root",
            "left, not settled",
            "left, diverged",
        )[self]


class Posterior(NamedTuple):
    N0: float
    N1: float
    s: float
    mu: float

    @property
    def title(self) -> str:
        return "N0 = {:g}, N1 = {:g}, s = {:g}, mu = {:g}".format(*self)

    @property
    def theta_map(self) -> float:
        return float(thetalab.theta_map(*self))

    @property
    def step_limit(self) -> float:
        return float(thetalab.max_stable_step(*self))

    @property
    def close_enough(self) -> float:
        """Within a millionth is not close to a MAP of a millionth."""
        room = min(self.theta_map, 1 - self.theta_map)
        return min(CLOSE_ENOUGH, room / 1000) if room else CLOSE_ENOUGH

    def reached(self, x: Array) -> NDArray[np.bool_]:
        return abs(x - self.theta_map) < self.close_enough

    def f(self, x: ArrayLike) -> Array:
        return thetalab.log_posterior(x, *self)

    def f1(self, x: ArrayLike) -> Array:
        return thetalab.log_posterior_gradient(x, *self)

    def climb(self, x0: ArrayLike, gamma: ArrayLike, n: int) -> Array:
        return thetalab.ascent_iterates(self.f, self.f1, x0, gamma, n)


class Setting(NamedTuple):
    x0: float
    gamma: float
    n: int


@np.errstate(all="ignore")
def classify(model: Posterior, iterates: Array, gamma: ArrayLike) -> NDArray[np.int_]:
    """The outcome of each column of iterates."""
    gamma, last = np.asarray(gamma, dtype=float), iterates[-1]
    roots, limit = thetalab.map_roots(*model), model.step_limit
    distance = iterates - model.theta_map
    converged = model.reached(last) & (limit > 0)

    left = ~inside(iterates).all(axis=0)
    gaps = [abs(last - root) / max(abs(root), 1) for root in roots[::2]]
    on_a_root = (np.fmin(*gaps) < CLOSE_ENOUGH) & ~inside(last)

    # Far out, a step multiplies x by 1 - gamma / s; with no prior it pushes x away.
    runaway = (gamma >= 2 * model.s) & (abs(last) > FAR * abs(roots).max())
    diverged = (
        ~np.isfinite(last)
        | runaway
        | ((model.s == np.inf) & ~inside(last) & (gamma > 0))
    )

    # Swinging is harmless as long as the swings die down.
    earlier, later = np.array_split(distance[len(distance) // 2 :], 2)
    crossed = (distance[1:] * distance[:-1] < 0).any(axis=0)
    swinging = (later.min(axis=0, initial=0) < 0) & (later.max(axis=0, initial=0) > 0)
    lasting = abs(later).max(axis=0, initial=0) >= (1 - 1e-9) * abs(earlier).max(axis=0)
    oscillating = (crossed & (gamma >= limit)) | (swinging & lasting)

    rules = {
        Outcome.CONVERGED: converged,
        Outcome.DIVERGED: diverged,
        Outcome.OTHER_ROOT: on_a_root,
        Outcome.UNSETTLED: left,
        Outcome.OSCILLATING: oscillating,
    }
    return np.select(list(rules.values()), list(rules), Outcome.ON_ITS_WAY)


def inside(x: Array) -> NDArray[np.bool_]:
    return (x >= 0) & (x <= 1)


def outcome_map(
    model: Posterior, starts: Array, gammas: Array, n: int
) -> NDArray[np.int_]:
    """A row for each step size and a column for each start."""
    x0, gamma = (grid.ravel() for grid in np.meshgrid(starts, gammas))
    # A part at a time, since every iterate of every run is kept.
    parts = zip(np.array_split(x0, 4), np.array_split(gamma, 4), strict=True)
    outcomes = [classify(model, model.climb(x, g, n), g) for x, g in parts]
    return np.concatenate(outcomes).reshape(len(gammas), len(starts))


def settings_that_work(
    model: Posterior,
    starts: Sequence[float],
    gammas: Sequence[float],
    ns: Iterable[int],
) -> list[Setting]:
    """Run every combination, and keep those that converge with a stable step."""

    def slope(x: Array) -> Array:
        # To be thrown out and come back is luck, and nothing to advise.
        return np.where(inside(x), model.f1(x), np.nan)

    x0, gamma = (grid.ravel() for grid in np.meshgrid(starts, gammas))
    x, taken, found = x0, 0, []
    for n in sorted(ns):
        x, taken = thetalab.mygradientascent(model.f, slope, x, gamma, n - taken), n
        good = np.flatnonzero(model.reached(x) & (gamma < model.step_limit))
        found += [Setting(float(x0[k]), float(gamma[k]), n) for k in good]
    return found


def _round_settings_that_work(model: Posterior, own: Setting) -> list[Setting]:
    """Each part is either the user's own or a number that is short to type."""
    limit, target = model.step_limit, model.theta_map
    top = math.floor(math.log10(limit))
    gammas = [float(f"{m}e{e}") for e in range(top - 5, top + 1) for m in (1, 2, 5)]
    fastest = float(f"{limit / 2:.2g}")

    # A MAP close to an end point can be reached only from close by.
    room = min(target, 1 - target) or 1
    nearby = round(target, 1 - math.floor(math.log10(room)))
    starts = [k / 10 for k in range(1, 10)]
    return settings_that_work(
        model,
        [own.x0, *starts, nearby],
        [own.gamma, *gammas, fastest],
        [own.n, *(n for n in MORE_STEPS if n > own.n)],
    )


def in_steps(n: int) -> str:
    return f"{n} step{'s' * (n != 1)}"


def _written(x: float) -> str:
    return f"{x:.6g}" if 0 < abs(x) < 0.001 else f"{x:.6f}"


class Advice(NamedTuple):
    text: str
    setting: Setting | None = None  # None if no change is needed, or none helps


@dataclass(frozen=True)
class Ascent:
    """One run, put into words."""

    model: Posterior
    gamma: float
    iterates: Array
    outcome: Outcome

    @classmethod
    def run(cls, model: Posterior, x0: float, gamma: float, n: int) -> Ascent:
        iterates = model.climb(x0, gamma, n)
        return cls(
            model, gamma, iterates, Outcome(classify(model, iterates, gamma).item())
        )

    @property
    def left_at(self) -> int | None:
        outside = np.flatnonzero(~inside(self.iterates))
        return int(outside[0]) if outside.size else None

    @property
    def converged_at(self) -> int | None:
        if self.outcome != Outcome.CONVERGED:
            return None
        away = ~self.model.reached(self.iterates)
        return int(np.flatnonzero(away).max(initial=-1)) + 1

    @property
    def story(self) -> str:
        n = len(self.iterates) - 1
        steps = in_steps(n)
        last, target = map(_written, (self.iterates[-1], self.model.theta_map))
        left = f"It left [0, 1] at step {self.left_at}"
        if self.left_at == 0:
            left = "It started outside [0, 1]"
        converged = "It" if self.left_at is None else f"{left}, came back and"
        if self.outcome == Outcome.ON_ITS_WAY and self.gamma == 0:
            return f"It never moves from {last}, and theta_MAP is {target}."
        recent = self.iterates[n // 2 :]
        return {
            Outcome.CONVERGED: f"{converged} converged to theta_MAP = {target} "
            f"at step {self.converged_at}.",
            Outcome.ON_ITS_WAY: f"It has not arrived: after {steps} it is at "
            f"{last}, and theta_MAP is {target}.",
            Outcome.OSCILLATING: f"It is oscillating between {recent.min():.4g} and "
            f"{recent.max():.4g}, around theta_MAP = {target}.",
            Outcome.OTHER_ROOT: f"{left} and settled on {last}, another root of "
            "the cubic, which is no estimate.",
            Outcome.UNSETTLED: f"{left} and has not settled after {steps}.",
            Outcome.DIVERGED: f"{left} and diverged.",
        }[self.outcome]

    @property
    def against_limit(self) -> str:
        if (limit := self.model.step_limit) == 0:
            return "max_stable_step is 0: the maximum is an end point where f slopes."
        gamma, bound = f"gamma = {self.gamma:.6g}", f"max_stable_step = {limit:.6g}"
        if self.gamma < limit:
            return f"{gamma} is below {bound}."
        return f"{gamma} is not below {bound}, and even a gamma below that can fail."

    def advise(self) -> Advice:
        """The least change that was seen to work, among round numbers."""
        limit = self.model.step_limit
        if self.outcome == Outcome.CONVERGED and self.gamma < limit:
            return Advice("Nothing needs to change.")
        if limit == 0:
            return Advice(
                "No setting helps: the ascent walks past such a maximum. "
                f"theta_MAP is the end point {self.model.theta_map:g}."
            )
        own = Setting(float(self.iterates[0]), self.gamma, len(self.iterates) - 1)
        if not (working := _round_settings_that_work(self.model, own)):
            return Advice(f"{self._cause} No setting that was tried converges.")

        def change(other: Setting) -> tuple[float, ...]:
            """Few parts; then gamma sooner than n, and n than x0; then by little."""
            x0, gamma, n = (abs(a - b) for a, b in zip(other, own, strict=True))
            return sum(map(bool, (x0, gamma, n))), x0, n, gamma

        best = min(working, key=change)
        changes = " and ".join(
            f"{name} = {new}"  # every digit, so that what is typed is what was run
            for name, new, old in zip(Setting._fields, best, own, strict=True)
            if new != old
        )
        return Advice(f"{self._cause} Take {changes}, and it converges.", best)

    @property
    def _cause(self) -> str:
        if not np.isfinite(self.model.f(self.iterates[0])):
            return "f is not finite at this start."
        if self.gamma >= self.model.step_limit:
            return "Steps of this size overshoot the maximum."
        if self.outcome == Outcome.ON_ITS_WAY:
            return "The steps ran out." if self.gamma else "The steps have no length."
        return "gamma is stable near the maximum, but too long where f is steeper."
