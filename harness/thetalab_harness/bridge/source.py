"""The files that a session runs. It runs a copy, to spare the user's own."""

import re
import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ..errors import CannotRun
from .languages import SUFFIX, Language, read_source

MOST_FILES, MOST_MEGABYTES = 10_000, 1000
UNNAMED_BYTES = 20e6  # of files that the code does not name, and may still read
ABOVE = Path("a/b/c")  # room in the copy for paths that start with ../


@dataclass(frozen=True)
class Source:
    language: Language
    folder: Path
    package: str = ""  # the name by which Python imports the folder, if it is one
    inner: Path = Path()  # the working directory, within the folder
    setup: str = ""  # Python code that defines the names that calls use
    shared_stream: bool = False  # whether both languages draw the same random numbers
    edits: Mapping[Path, str] = field(default_factory=dict)  # new texts, by file
    paths: tuple[Path, ...] = ()  # more folders in which to look for code
    renamed: Mapping[Path, Path] = field(default_factory=dict)  # the user's own names

    @property
    def path_copies(self) -> dict[Path, Path]:
        """Each of the `paths`, by its place within the copy."""
        return {Path(f"harness_path{k}"): path for k, path in enumerate(self.paths)}

    def original(self, file: Path) -> Path:
        """The user's file for a path within the copy."""
        for place, folder in self.path_copies.items():
            if file.is_relative_to(place):
                return folder / file.relative_to(place)
        return self.renamed.get(file, self.folder / file)

    @property
    def in_copy(self) -> str:
        """A pattern for the end of a copy's path."""
        return r"[/\\]".join([r"copy\d+", *ABOVE.parts, self.package or "code"])

    @cached_property
    def texts(self) -> dict[Path, str]:
        """All the code that a copy would hold."""
        return self._gather()[0]

    def copy_to(self, top: Path) -> Path:
        """Copy the code, and the files and folders that it names. Gives the folder."""
        copy = top / ABOVE / (self.package or "code")
        copy.mkdir(parents=True)
        texts, data = self._gather()
        for path in (*texts, *data):
            (target := copy / path).resolve().parent.mkdir(parents=True, exist_ok=True)
            if path in texts:
                target.write_text(texts[path], encoding="utf-8")
            else:
                shutil.copyfile(self.original(path), target)
        return copy

    def _gather(self) -> tuple[dict[Path, str], list[Path]]:
        texts, others, words = dict(self.edits), list[Path](), set(self.inner.parts)
        waiting, unnamed = [*self.path_copies, Path()], list[Path]()
        seen = set[tuple[Path, bool]]()
        while waiting:
            path = waiting.pop()
            real = self.original(path).resolve()
            # A folder on the path may also lie within the main one, and is needed
            # twice.
            key = real, any(map(path.is_relative_to, self.path_copies))
            if key in seen:
                continue
            seen.add(key)
            if len(seen) > MOST_FILES:
                raise self._too_large(f"{MOST_FILES:,} files")
            if real.is_dir():
                for name in (p.name for p in real.iterdir() if p.name[0] != "."):
                    (unnamed if (real / name).is_dir() else waiting).append(path / name)
            elif real.is_file() and path.suffix == SUFFIX[self.language]:
                text = texts.setdefault(path, read_source(real))
                words.update(re.findall(r"\w+", text))
                waiting += _paths_above(text, self.inner)
            elif real.is_file():
                others.append(path)
            if not waiting:
                waiting = [p for p in unnamed if self._is_needed(p, words)]
                unnamed = [p for p in unnamed if p not in waiting]
        return texts, self._data(others, words)

    def _is_needed(self, folder: Path, words: set[str]) -> bool:
        return (
            folder.name == "private"
            or folder.name[0] in "+@"
            or "genpath" in words
            or words.issuperset(re.findall(r"\w+", folder.name))
            or (
                self.language == "python"
                and (self.original(folder) / "__init__.py").exists()
            )
        ) and folder.name != "__pycache__"

    def _data(self, files: Iterable[Path], words: set[str]) -> list[Path]:
        sizes = {path: self.original(path).stat().st_size for path in files}
        kept, total = [], 0
        for path in sorted(sizes, key=sizes.__getitem__):
            named = words.issuperset(re.findall(r"\w+", path.stem))
            if named or total + sizes[path] < UNNAMED_BYTES:
                kept.append(path)
                total += sizes[path]
        if total > MOST_MEGABYTES * 1e6:
            raise self._too_large(f"{MOST_MEGABYTES:,} MB")
        return kept

    def _too_large(self, limit: str) -> CannotRun:
        return CannotRun(
            f"The code in {self.folder} reaches more than {limit}, which is too much "
            "to copy. Put it in a folder of its own, with the files that it needs."
        )


def _paths_above(text: str, inner: Path) -> list[Path]:
    paths = (
        inner / path for path in re.findall(r"['\"](\.\.(?:/[^'\"\n]*)?)['\"]", text)
    )
    return [path for path in paths if path.parts.count("..") <= len(ABOVE.parts)]
