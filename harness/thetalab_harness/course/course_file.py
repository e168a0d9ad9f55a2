"""course.toml: what was handed out, and the points for each part."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..bridge.languages import read_source
from ..coin.setting import Setting, checked, lab_setting
from ..errors import CannotRun

FORMAT = 1
POINTS: dict[str, float] = {
    "draw": 2,
    "tosses": 1,
    "ml": 1,
    "map": 3,
    "gradient": 1,
    "ascent": 2,
}
MEANINGS = {
    "draw": "theta_true follows the prior",
    "tosses": "the trials follow theta_true",
    "gradient": "f and f1",
}


@dataclass(frozen=True)
class Course:
    setting: Setting
    points: dict[str, float] = field(default_factory=POINTS.copy)

    def as_toml(self) -> str:
        lines = [f"format = {FORMAT}"]
        lines += [
            f"{key} = {value:.15g}" for key, value in self.setting._asdict().items()
        ]
        lines += ["", "[points]"]
        for part, points in self.points.items():
            lines.append(
                f"{part} = {points:.15g}"
                + f"  # {MEANINGS.get(part)}" * (part in MEANINGS)
            )
        return "\n".join(lines) + "\n"


def read_course(path: Path | None) -> Course:
    """What the file leaves out, or all with no file, is the lab's or the default."""
    if path is None:
        return Course(lab_setting())
    try:
        given = tomllib.loads(read_source(path))
    except (ValueError, RecursionError) as error:  # tomllib lets both through
        raise CannotRun(f"{path} is not valid TOML: {error}") from None
    version = given.pop("format", FORMAT)
    if type(version) is not int or version != FORMAT:
        raise CannotRun(
            f"{path} has format {version!r}, and this thetalab reads format "
            f"{FORMAT}. A higher one needs a newer thetalab."
        )
    _refuse_unknown(given, [*Setting._fields, "points"], f"{path}")

    points = given.pop("points", {})
    if not isinstance(points, dict):
        raise CannotRun(f"In {path}, points must be a table, headed [points].")
    _refuse_unknown(points, list(POINTS), f"[points] of {path}")
    for part, value in points.items():
        if type(value) not in (int, float) or not 0 <= value <= 1e6:
            raise CannotRun(
                f"In {path}, points.{part} must be a number from 0 up, not {value!r}."
            )
    values = (
        given if len(given) == len(Setting._fields) else lab_setting()._asdict() | given
    )
    return Course(checked(values, str(path)), POINTS | points)


def _refuse_unknown(given: dict[str, Any], known: list[str], where: str) -> None:
    for key in (key for key in given if key not in known):
        raise CannotRun(
            f"There is no key {key!r} in {where}. The keys are {', '.join(known)}."
        )
