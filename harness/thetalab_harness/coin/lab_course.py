"""The coin lab as a course: its files, for any setting and points."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..bridge.languages import read_source
from ..errors import CannotRun
from .setting import NAMES, Setting, assignment, checked, lab_setting, setting_in

FOLDER = Path(__file__).with_name("course")
TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
POINTS: dict[str, float] = {
    "draw": 2,
    "tosses": 1,
    "ml": 1,
    "map": 3,
    "gradient": 1,
    "ascent": 2,
}


def filled(template: str, setting: Setting, **more: object) -> str:
    """One of the lab's documents, with the numbers of a setting."""
    numbers = {key: f"{value:.15g}" for key, value in setting._asdict().items()}
    return TEMPLATES.get_template(template).render(numbers | more)


def course_files(setting: Setting, points: Mapping[str, float]) -> dict[str, str]:
    """The text of course.toml and of each solution, by path."""
    written = {
        part: f"{value:.15g}" for part, value in ({"mse": 0} | dict(points)).items()
    }
    files = {"course.toml": filled("course.toml", setting, points=written)}
    for path in sorted(FOLDER.glob("solution/*.*")):
        files[f"solution/{path.name}"] = _with_setting(read_source(path), setting)
    return files


def _with_setting(text: str, setting: Setting) -> str:
    for key, value in setting._asdict().items():
        text = assignment(NAMES[key]).sub(rf"\g<1>{value:.15g}", text, 1)
    return text


def is_the_lab(solution: Path) -> bool:
    """True if a script is this lab's model solution, or has grown out of it."""
    return bool(re.search(r"\btheta_MAP\b", read_source(solution)))


def unchanged_setting(solution: Path) -> Setting | None:
    """The setting of a model solution in which nothing else has been changed."""
    own = FOLDER / "solution" / f"lab{solution.suffix.lower()}"
    try:
        setting = setting_in(solution)
    except CannotRun:
        return None

    def code(text: str) -> list[str]:
        return re.sub(r"[#%].*", "", _with_setting(text, setting)).split()

    is_same = own.exists() and code(read_source(solution)) == code(read_source(own))
    return setting if is_same else None


def from_format_1(
    table: dict[str, Any], path: Path
) -> tuple[Setting, dict[str, float]]:
    """The setting and points of such a file. What it leaves out is the lab's own."""
    given = {key: value for key, value in table.items() if key != "format"}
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
    if len(given) < len(Setting._fields):
        given = lab_setting()._asdict() | given
    return checked(given, str(path)), POINTS | points


def _refuse_unknown(given: Mapping[str, Any], known: list[str], where: str) -> None:
    for key in given:
        if key not in known:
            raise CannotRun(
                f"There is no key {key!r} in {where}. The keys are {', '.join(known)}. "
                "A course with its own exercises starts with `format = 2`."
            )
