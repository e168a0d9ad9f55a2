"""How Octave and Python are started for a student's file, and what they need to see."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from ...bridge.locate import OCTAVE_FLAGS, find_octave, octave_in, octave_variables
from ...bridge.system import bare_environment
from ...errors import CannotRun


def _program_behind(command: list[str]) -> Path:
    """A launcher or a wrapper would need more than the sandbox shows."""
    program = octave_in(command).resolve()
    with program.open("rb") as file:
        is_script = file.read(2) == b"#!"
    if program.name.lower().startswith("octave") and not is_script:
        return Path(
            shutil.which("octave-cli", path=program.parent) or program
        ).resolve()
    ask = ["--quiet", *OCTAVE_FLAGS, "--eval", "disp([OCTAVE_EXEC_HOME(), '/bin'])"]
    told = subprocess.run([*command, *ask], input=b"", capture_output=True).stdout
    if not (found := shutil.which("octave-cli", path=os.fsdecode(told).strip())):
        raise CannotRun(
            f"There is no octave-cli behind {program}: name it in OCTAVE_EXECUTABLE, "
            "or unset that and run `thetalab install-octave`."
        )
    return Path(found).resolve()


class Octave:
    """The command line of Octave, and the folders that it needs to see."""

    def __init__(self) -> None:
        program = _program_behind(find_octave())
        prefix = program.parent.parent
        self.needs = [program, prefix / "lib", prefix / "share/octave"]
        self.environment = bare_environment() | octave_variables([str(program)])
        self._start = [str(program), "--quiet", *OCTAVE_FLAGS]
        self.trial = [*self._start, "--eval", "roots([1, 0, -1]);"]

    def command(self, drivers: str) -> list[str]:
        return [*self._start, "--path", drivers, "--eval", "grader_serve"]


class Python:
    """The bare interpreter, told where the libraries are: a venv may lie in a home."""

    def __init__(self, blocked_modules: Sequence[str]) -> None:
        program = Path(sys.executable).resolve()
        packages = [Path(path) for path in sys.path if path.endswith("-packages")]
        self.needs = [program, Path(sys.base_prefix, "lib").resolve(), *packages]
        settled = {"BLOCKED_MODULES": " ".join(blocked_modules), "PYTHONHASHSEED": "0"}
        self.environment = bare_environment() | settled
        self.libraries = list(map(str, packages))
        self._start = [str(program), "-s", "-S", "-P", "-B", "-X", "utf8"]
        code = f"import sys; sys.path += {self.libraries}; import numpy"
        self.trial = [*self._start, "-c", code]

    def command(self, drivers: str) -> list[str]:
        return [*self._start, f"{drivers}/grader_serve.py", *self.libraries]
