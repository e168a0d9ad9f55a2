"""What to check, and how hard."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from ..bridge.sources import Sources


@dataclass(frozen=True)
class Plan:
    seed: int = 0
    cases: int | None = None  # for each check, in place of its own default
    thorough: bool = False
    only: tuple[str, ...] = ()
    octave_dir: Path | None = None
    python_dir: Path | None = None
    timeout: float = 10.0  # for one call

    @property
    def sources(self) -> Sources:
        return Sources.find(self.octave_dir, self.python_dir)

    def replay(self, name: str) -> str:
        """The command that runs one check again, on the same cases."""
        words = ["thetalab", "verify", "--seed", str(self.seed)]
        options = {
            "--only": name,
            "--cases": self.cases,
            "--timeout": self.timeout != Plan.timeout and f"{self.timeout:g}",
            "--octave-dir": self.octave_dir and self.octave_dir.resolve(),
            "--python-dir": self.python_dir and self.python_dir.resolve(),
        }
        for option, value in options.items():
            words += [option, str(value)] if value else []
        return shlex.join(words + ["--thorough"] * self.thorough)
