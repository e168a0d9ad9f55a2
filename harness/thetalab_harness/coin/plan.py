"""What to check, and how hard."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from ..bridge.languages import Language, near
from .folders import Folders


@dataclass(frozen=True)
class Plan:
    seed: int = 0
    cases: int | None = None  # for each check, in place of its own default
    thorough: bool = False
    classroom: bool = False
    only: tuple[str, ...] = ()
    octave_dir: Path | None = None
    python_dir: Path | None = None
    timeout: float = 10.0  # for one call

    @property
    def folders(self) -> Folders:
        return Folders.find(self.octave_dir, self.python_dir)

    def replay(self, name: str) -> str:
        """The command that runs one check again, on the same cases."""
        words = ["thetalab", "verify", "--seed", str(self.seed)]
        options = {
            "--only": name,
            "--cases": self.cases,
            "--timeout": self.timeout != Plan.timeout and f"{self.timeout:g}",
        }
        for option, value in options.items():
            words += [option, str(value)] if value else []
        words += ["--thorough"] * self.thorough + ["--classroom"] * self.classroom
        return shlex.join(words + self.folder_options("octave", "python"))

    def folder_options(self, *languages: Language) -> list[str]:
        folders = {"octave": self.octave_dir, "python": self.python_dir}
        return [
            word
            for language in languages
            if (folder := folders[language])
            for word in (f"--{language}-dir", str(near(folder)))
        ]
