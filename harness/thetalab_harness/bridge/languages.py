"""The two languages, and their source files."""

from pathlib import Path
from typing import Literal, NamedTuple

type Language = Literal["octave", "python"]
LANGUAGES: tuple[Language, Language] = ("octave", "python")
SUFFIX: dict[Language, str] = {"octave": ".m", "python": ".py"}


class Code(NamedTuple):
    """One expression in both languages."""

    octave: str
    python: str

    def text(self, language: Language) -> str:
        return self.octave if language == "octave" else self.python


class Place(NamedTuple):
    file: Path
    line: int


def read_source(path: Path) -> str:
    """Code is ASCII, so a byte that is not UTF-8 can only be in a comment or text."""
    return path.read_text(encoding="utf-8-sig", errors="replace")


def near(path: Path) -> Path:
    """From the working directory if it is below it, which keeps a line short."""
    here, path = Path.cwd().resolve(), path.resolve()
    return path.relative_to(here) if path.is_relative_to(here) else path
