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


def source_files(folder: Path, language: Language) -> list[Path]:
    """The files that a language can call: no `._theta_map.m` or `theta_map copy.m`."""
    patterns = ("private/*.m", "*.m") if language == "octave" else ("**/*.py",)
    return [
        path
        for pattern in patterns
        for path in sorted(folder.glob(pattern))
        if path.is_file()
        and all(map(str.isidentifier, path.relative_to(folder).with_suffix("").parts))
    ]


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
class Sources:
    octave: Path  # holds the .m files
    python: Path  # the package's own folder

    @classmethod
    def find(cls, octave: Path | None = None, python: Path | None = None) -> "Sources":
        python = python or project_part("python")
        if not python.is_dir():  # the wheel has it beside the harness
            python = HARNESS.parent
        if (python / "thetalab").is_dir():
            python = python / "thetalab"
        sources = cls((octave or project_part("octave")).resolve(), python.resolve())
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
    target.mkdir(parents=True)
    for path in source_files(folder, language):
        copy = target / path.relative_to(folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(read_source(path), encoding="utf-8")
