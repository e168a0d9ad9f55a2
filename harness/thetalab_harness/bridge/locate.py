"""Find Octave and bubblewrap: the machine's own, or the private ones."""

import os
import shutil
from pathlib import Path

import platformdirs

from ..errors import CannotRun

OCTAVE_FLAGS = ("--norc", "--no-history", "--no-window-system")

# Written last, so that an interrupted install is never mistaken for a whole one.
COMPLETE = "thetalab-install-complete"


def private_prefix() -> Path:
    return platformdirs.user_cache_path("thetalab") / "octave"


def private_program(name: str) -> Path | None:
    prefix = private_prefix()
    program = prefix / "bin" / name
    return program if (prefix / COMPLETE).exists() and program.exists() else None


def find_program(*names: str) -> Path | None:
    """The first of these on the PATH, or else in the private install."""
    for name in names:
        if found := shutil.which(name):
            return Path(found).absolute()
    return private_program(names[0])


def find_octave() -> Path:
    if named := os.environ.get("OCTAVE_EXECUTABLE"):
        if found := shutil.which(named):
            return Path(found).absolute()
        raise CannotRun(
            f"OCTAVE_EXECUTABLE is {named}, which is not a program: correct it, or "
            "unset it and run `thetalab install-octave`."
        )
    if octave := find_program("octave-cli", "octave"):
        return octave
    raise CannotRun(
        "Octave was not found: run `thetalab install-octave`, or set OCTAVE_EXECUTABLE."
    )


def conda_prefix(program: Path) -> Path | None:
    prefix = program.resolve().parent.parent
    return prefix if (prefix / "conda-meta").is_dir() else None


def octave_variables(octave: Path) -> dict[str, str]:
    """conda-forge's Octave needs OCTAVE_HOME, and the same variable breaks Debian's."""
    prefix = conda_prefix(octave)
    return {"OCTAVE_HOME": str(prefix)} if prefix else {}
