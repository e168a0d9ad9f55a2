"""The files that commands write, and what they may replace.

An option of type `OutputFile` spares source code by itself. A command that reads
files of other sorts also calls `spare_inputs`, before its work.
"""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from ..errors import CannotRun

# No output takes such a name, even if the file is new or empty.
SOURCE_NAME = re.compile(r".*\.(m|py|ipynb|toml|md)|makefile", re.IGNORECASE)


@dataclass(frozen=True)
class Kind:
    name: str
    endings: tuple[str, ...]
    start: bytes  # a pattern for the first bytes of one that we wrote

    def wrote(self, path: Path) -> bool:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return bool(re.match(self.start, file.read(1000), re.DOTALL))


JUNIT = Kind("a JUnit report", (".xml",), rb"(<\?xml[^>]*>\s*)?<testsuite")
PAGE = Kind("a page", (".html", ".htm"), rb"\s*<!doctype.*<title>Estimating a coin")
COMPARISON = Kind(
    "a page", (".html", ".htm"), rb"\s*<!doctype.*<title>thetalab compare"
)
# A spreadsheet may have saved it again, in its own dialect.
GRADES = Kind("a table of grades", (".csv",), rb"[^\n]*\bstudent\W+exercise\W+file\W")
# Other .npz files hold someone's data, so the ending alone permits nothing.
RECORDING = Kind("a recording", (), rb"PK\x03\x04.{26}thetalab-recording")
PLOT = Kind(
    "a plot",
    (".png", ".svg", ".pdf", ".jpg", ".jpeg", ".eps", ".webp"),
    rb"\x89PNG|<\?xml.*<svg|%PDF|\xff\xd8|%!PS|RIFF",
)


class OutputFile(click.Path):
    """A file to be written, refused before the work if it cannot or must not be."""

    def __init__(self, kind: Kind) -> None:
        super().__init__(dir_okay=False, writable=True, path_type=Path)
        self.kind = kind

    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        path = Path(str(super().convert(value, param, ctx)))
        if objection := self.objection(path):
            self.fail(objection, param, ctx)
        return path

    def objection(self, path: Path) -> str | None:
        if path.is_dir() or not path.parent.is_dir():
            return f"There is no folder {str(path.parent)!r} to hold {path.name!r}."
        real = Path(os.path.realpath(path))
        if real.is_symlink():
            return f"{str(path)!r} is a loop of links."
        for name in (path.name, real.name):
            if SOURCE_NAME.fullmatch(name):
                return f"{name!r} is a name for source code, not for {self.kind.name}."

        # No list holds all source code, so we ask what the file is, not what it is not.
        if not real.is_file() or not real.stat().st_size or self.kind.wrote(real):
            return None
        # With a hard link it has another name too, so this one proves nothing.
        if real.suffix.lower() in self.kind.endings and real.stat().st_nlink == 1:
            return None
        return (
            f"{str(real)!r} is not {self.kind.name}, and may be source code. "
            "Choose another name, or delete it first."
        )


class PlotFile(OutputFile):
    def __init__(self) -> None:
        super().__init__(PLOT)

    def objection(self, path: Path) -> str | None:
        if path.suffix.lower() not in PLOT.endings:
            return f"{path.name!r} must end in one of {', '.join(PLOT.endings)}."
        return super().objection(path)


class RecordingFile(OutputFile):
    """The file for --record. `compare` knows a recording by its ending."""

    def __init__(self) -> None:
        super().__init__(RECORDING)

    def objection(self, path: Path) -> str | None:
        if path.suffix.lower() != ".npz":
            return f"{path.name!r} must end in .npz."
        return super().objection(path)


class SettingsFile(OutputFile):
    """The file for --save.

    One that exists may have been edited, and is never replaced.
    """

    def __init__(self) -> None:
        super().__init__(Kind("a compare.toml", (), b"$"))

    def objection(self, path: Path) -> str | None:
        if path.suffix.lower() != ".toml":
            return f"{path.name!r} must end in .toml."
        if os.path.lexists(path):
            return (
                f"{str(path)!r} exists already. Choose another name, or delete it "
                "first."
            )
        if not path.parent.is_dir():
            return f"There is no folder {str(path.parent)!r} to hold {path.name!r}."
        return None


def spare_inputs(output: Path, inputs: Iterable[Path], what: str) -> None:
    """Refuse an output that is one of the inputs, under whatever name."""
    if not output.is_file():
        return
    for path in inputs:
        if os.path.isfile(path) and output.samefile(path):
            raise CannotRun(
                f"The output would replace {path}, {what}. Choose another name."
            )


def write_whole(path: Path, content: bytes | Path) -> None:
    """Replace a file only by a complete new one, with these bytes or that file's."""
    write_together({path: content})


def write_together(contents: Mapping[Path, bytes | Path]) -> None:
    """Replace these files only once all the new ones are complete."""

    def write(target: Path, content: bytes | Path) -> None:
        if isinstance(content, Path):
            content.copy(target)
        else:
            target.write_bytes(content)

    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            if path.exists() and not path.is_file():
                write(path, content)  # a device or a pipe, which must not be replaced
                continue
            path = path.resolve()
            drafts[path] = path.with_name(f".thetalab-{os.getpid()}-{len(drafts)}.part")
            write(drafts[path], content)
            if path.exists():
                drafts[path].chmod(path.stat().st_mode)
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
