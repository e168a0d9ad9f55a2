"""Find Octave and bubblewrap: the machine's own, or the private ones."""

import os
import shlex
import shutil
from contextlib import suppress
from pathlib import Path

import platformdirs

from ..errors import CannotRun
from .system import WINDOWS, octaves_off_the_path

OCTAVE_FLAGS = ("--norc", "--no-history", "--no-window-system")
FLATPAK = "org.octave.Octave"

# Written last, so that an interrupted install is never mistaken for a whole one.
COMPLETE = "thetalab-install-complete"


def private_prefix() -> Path:
    return platformdirs.user_cache_path("thetalab") / "octave"


def private_program(name: str) -> Path | None:
    prefix = private_prefix()
    program = prefix / "bin" / name
    return program if (prefix / COMPLETE).exists() and program.exists() else None


def programs(*names: str) -> list[Path]:
    """These on the PATH, and then in the private install."""
    found = [*map(shutil.which, names), private_program(names[0])]
    return [Path(each).absolute() for each in found if each]


def find_octave() -> list[str]:
    """The command that starts it."""
    if named := os.environ.get("OCTAVE_EXECUTABLE"):
        commands, way_out = [_command_in(named)], "unset OCTAVE_EXECUTABLE and run"
    else:
        found = [*programs("octave-cli", "octave", FLATPAK), *octaves_off_the_path()]
        commands, way_out = [[str(program)] for program in found], "run"
    for command in commands:
        if not _packaging(command):
            return command
    if commands:
        raise CannotRun(
            f"{commands[0][0]} is Octave from {_packaging(commands[0])}, which has a "
            f"/tmp of its own and cannot see the files that we run: {way_out} "
            "`thetalab install-octave`. That leaves your Octave as it is."
        )
    raise CannotRun(
        "Octave was not found: install it from https://octave.org/download, or set "
        "OCTAVE_EXECUTABLE to its octave-cli.exe."
        if WINDOWS
        else "Octave was not found: run `thetalab install-octave`, or set "
        "OCTAVE_EXECUTABLE."
    )


def _command_in(text: str) -> list[str]:
    """A path, which may have spaces, or else a command line."""
    words = [text]
    if not shutil.which(text):
        with suppress(ValueError):
            words = shlex.split(text.replace(os.sep, "/")) or words
    if found := shutil.which(os.path.expanduser(words[0])):
        return [str(Path(found).absolute()), *words[1:]]
    raise CannotRun(
        f"OCTAVE_EXECUTABLE is {text}, and there is no program {words[0]}: correct it "
        "(with quotes around a path that has spaces, if arguments follow), or unset it "
        "and run `thetalab install-octave`."
    )


def _packaging(command: list[str]) -> str | None:
    program = octave_in(command)
    if "snap" in (program.resolve().name, *program.parts[1:2], Path(command[0]).name):
        return "Snap"
    return "Flatpak" if any(FLATPAK in word for word in command) else None


def octave_in(command: list[str]) -> Path:
    """Octave's own program, in a command such as `xvfb-run octave -q`."""
    named = (word for word in command if Path(word).name.lower().startswith("octave"))
    return Path(next(filter(None, map(shutil.which, named)), command[0])).absolute()


def octave_variables(command: list[str]) -> dict[str, str]:
    """conda-forge's Octave needs OCTAVE_HOME, and the same variable breaks Debian's."""
    prefix = octave_in(command).resolve().parent.parent
    return {"OCTAVE_HOME": str(prefix)} if (prefix / "conda-meta").is_dir() else {}
