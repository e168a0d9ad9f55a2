"""Put the derivations, the sources and a run of `verify` on one page."""

import sys
import tomllib
from pathlib import Path
from typing import TYPE_CHECKING

from numpy.polynomial.legendre import leggauss

from ..bridge.languages import LANGUAGES
from ..bridge.values import literal
from ..coin.folders import Folders
from ..coin.report import Report, errors, example, lines, verdict
from ..coin.setting import Setting
from ..compare.mistakes import MISTAKES
from .document import HERE, TEMPLATES, data_url, derivation, highlighted, title_and_body
from .listings import LAB, Listings
from .notes import Notes

if TYPE_CHECKING:
    from .explorers import Explorer

PARTS = tomllib.loads(
    Path(__file__).with_name("contents.toml").read_text(encoding="utf-8")
)["parts"]


def _explorers(folders: Folders, setting: Setting) -> dict[str, Explorer]:
    """Their pictures must come from the very twin that passed."""
    sys.path.insert(0, str(folders.python.parent))
    from .explorers import explorers

    return explorers(setting)


def _modules() -> dict[str, str]:
    """For an import map, by which the scripts find each other within the one file."""
    return {
        path.stem: data_url(path.read_bytes(), "text/javascript")
        for path in sorted(HERE.glob("scripts/*.js"))
    }


def render(report: Report, setting: Setting) -> str:
    template = TEMPLATES.get_template(
        "page.html",
        globals={
            "LANGUAGES": LANGUAGES,
            "highlighted": highlighted,
            "literal": literal,
            "errors": errors,
            "example": example,
            "lines": lines,
            "verdict": verdict,
        },
    )
    return template.render(
        report=report,
        setting=setting,
        checks={check.name: check for check in report.checks},
        listings=Listings(report.folders),
        lab=LAB,
        notes=Notes(),
        parts=[(part, *title_and_body(derivation(part["name"]))) for part in PARTS],
        mistakes=MISTAKES,
        explorers=_explorers(report.folders, setting) if report.passed else {},
        modules=_modules(),
        rule=[list(each) for each in leggauss(48)],
    )
