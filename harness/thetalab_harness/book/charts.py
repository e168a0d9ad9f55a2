"""Line charts as SVG paths, so that the page's own styles can colour them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..verify.expected import Array

# The plotting area. Whole units are fine enough, and keep the page small.
WIDTH, HEIGHT = 1000, 620


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    ticks: Sequence[float]
    log: bool = False

    def share(self, values: ArrayLike) -> Array:
        scale = np.log if self.log else np.positive
        low, high = scale(self.low), scale(self.high)
        return (scale(np.asarray(values, dtype=float)) - low) / (high - low)


@dataclass(frozen=True)
class Chart:
    description: str
    x: Axis
    y: Axis
    series: dict[str, str]  # each style's name, and its label in the legend

    def across(self, x: ArrayLike) -> Array:
        return np.round(WIDTH * self.x.share(x))

    def down(self, y: ArrayLike) -> Array:
        # What lies far outside is drawn a little outside, where it is clipped.
        return np.round(HEIGHT * np.clip(1 - self.y.share(y), -3, 4))

    def line(self, x: ArrayLike, y: ArrayLike) -> str:
        points = np.column_stack([self.across(x), self.down(y)])
        points = points[~np.isnan(points).any(axis=1)].astype(int)
        if len(points) < 2:
            return ""
        moves = " ".join(f"{dx} {dy}" for dx, dy in np.diff(points, axis=0).tolist())
        return f"M{points[0, 0]} {points[0, 1]}l{moves}".replace(" -", "-")

    def upright(self, x: float) -> str:
        return self.line([x, x], [self.y.low, self.y.high])

    def level(self, y: float) -> str:
        return self.line([self.x.low, self.x.high], [y, y])

    def ring(self, x: float, y: float) -> str:
        return f"M{self.across(x) - 14:.0f} {self.down(y):.0f}a14 14 0 1 0 0-.1z"

    def cells(self, chosen: ArrayLike) -> str:
        """The true cells of a grid that fills the chart, its first row lowest."""
        grid = np.asarray(chosen, dtype=int)[::-1]
        height, width = HEIGHT / grid.shape[0], WIDTH / grid.shape[1]
        runs = [
            f"M{start * width:g} {row * height:g}"
            f"H{stop * width:g}v{height:g}H{start * width:g}z"
            for row, cells in enumerate(grid)
            for start, stop in np.flatnonzero(
                np.diff(cells, prepend=0, append=0)
            ).reshape(-1, 2)
        ]
        return "".join(runs)
