"""Where the two twins' files are."""

from dataclasses import dataclass
from pathlib import Path

from ..bridge.languages import LANGUAGES, Language
from ..bridge.outline import Outline
from ..bridge.source import Source
from ..errors import CannotRun

HARNESS = Path(__file__).resolve().parent.parent
PLUMBING = r"check_\w+|require|as_doubles|broadcast|in_blocks|lecture_\w+"
SETUP = f"from {__package__}.package import load; load(globals())"


def installed_root() -> Path:
    """The checkout that we were installed from, or the wheel's copy of it."""
    return HARNESS / "shipped" if (HARNESS / "shipped").is_dir() else HARNESS.parents[1]


def project_root() -> Path:
    """The copy of the lab that the user is in, or else the installed one."""
    here = Path.cwd()
    marks = ("octave/theta_map.m", "octave/theta_ml.m", "python/thetalab")
    for folder in (here, *here.parents):
        both = (folder / "octave/lab.m").exists() and (folder / "python").is_dir()
        if both or any((folder / mark).exists() for mark in marks):
            return folder
    return installed_root()


def project_part(name: str) -> Path:
    """The user's own folder of this name, if they have one."""
    own = project_root() / name
    return own if own.is_dir() else installed_root() / name


@dataclass(frozen=True)
class Folders:
    octave: Path  # holds the .m files
    python: Path  # the package's own folder

    @classmethod
    def find(cls, octave: Path | None = None, python: Path | None = None) -> Folders:
        python = python or project_part("python")
        if not python.is_dir():  # the wheel has it beside the harness
            python = HARNESS.parent
        if (python / "thetalab").is_dir():
            python = python / "thetalab"
        folders = cls((octave or project_part("octave")).resolve(), python.resolve())
        if not any(folders.octave.glob("*.m")):
            raise CannotRun(f"There is no .m file in {folders.octave}.")
        if not (folders.python / "__init__.py").is_file():
            raise CannotRun(f"There is no thetalab package in {folders.python}.")
        return folders

    def __getitem__(self, language: Language) -> Path:
        return self.octave if language == "octave" else self.python

    def source(self, language: Language) -> Source:
        return Source(language, self[language], package="thetalab", setup=SETUP)

    def outlines(self) -> dict[Language, Outline]:
        return {
            side: Outline(self[side], side, ("lab",), PLUMBING) for side in LANGUAGES
        }
