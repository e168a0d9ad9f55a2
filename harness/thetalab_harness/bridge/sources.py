"""Where the two twins' files are."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from ..errors import CannotRun

Language: TypeAlias = Literal["octave", "python"]
LANGUAGES: tuple[Language, Language] = ("octave", "python")
SUFFIX: dict[Language, str] = {"octave": ".m", "python": ".py"}

HARNESS = Path(__file__).resolve().parent.parent


def read_source(path: Path) -> str:
    """Code is ASCII, so a byte that is not UTF-8 can only be in a comment or text."""
    return path.read_text(encoding="utf-8-sig", errors="replace")


def project_root() -> Path:
    """The checkout that we are in or were installed from, or the wheel's copy."""
    here = Path.cwd()
    for folder in (here, *here.parents, HARNESS.parent.parent):
        if all((folder / part).is_dir() for part in ("python/thetalab", "harness")):
            return folder
    return HARNESS / "shipped"


@dataclass(frozen=True)
class Sources:
    octave: Path  # holds the .m files
    python: Path  # the package's own folder

    @classmethod
    def find(cls, octave: Path | None = None, python: Path | None = None) -> "Sources":
        root = project_root()
        python = python or root / "python"
        if not python.is_dir():  # the wheel has it beside the harness
            python = HARNESS.parent
        if (python / "thetalab").is_dir():
            python = python / "thetalab"
        sources = cls((octave or root / "octave").resolve(), python.resolve())
        if not any(sources.octave.glob("*.m")):
            raise CannotRun(f"There is no .m file in {sources.octave}.")
        if not (sources.python / "__init__.py").is_file():
            raise CannotRun(f"There is no thetalab package in {sources.python}.")
        return sources

    def __getitem__(self, language: Language) -> Path:
        return self.octave if language == "octave" else self.python


def snapshot(folder: Path, language: Language, target: Path) -> None:
    """Copy a twin, so that running it touches nothing of the user's.

    The copy has a plain path and plain UTF-8, which oct2py needs.
    """
    patterns = ("*.m", "private/*.m") if language == "octave" else ("**/*.py",)
    target.mkdir(parents=True)
    for path in (path for pattern in patterns for path in folder.glob(pattern)):
        if path.is_file():
            copy = target / path.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(read_source(path), encoding="utf-8")
