"""The file of a recording: a zip of JSON and NumPy arrays, with no code."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import CannotRun

FORMAT = 1
INDEX = "recording.json"  # the first member, by which the file is known
MOST_MEGABYTES, MOST_PART_MEGABYTES = 2000, 200  # unpacked: in all, and in one member
FEWER_CASES = "Record it with fewer cases or smaller inputs."


def is_recording(where: str) -> bool:
    """True for FILE.npz and FILE.npz:NAME."""
    return where.lower().endswith(".npz") or ".npz:" in where.lower()


def json_bytes(document: Any) -> bytes:
    """A member that holds JSON."""
    return json.dumps(document, separators=(",", ":")).encode()


def array_bytes(words: Any) -> bytes:
    """A member that holds 64-bit words. Like bytes stand together, to compress well."""
    planes = np.asarray(words, "<i8").view(np.uint8).reshape(-1, 8).T
    np.save(content := io.BytesIO(), np.ascontiguousarray(planes), allow_pickle=False)
    return content.getvalue()


def write_archive(
    file: Path, index: Mapping[str, Any], members: Mapping[str, Path]
) -> None:
    """Write the index and these files.

    The bytes depend on nothing but their contents.
    """
    sizes = {name: path.stat().st_size for name, path in members.items()}
    if excess := _excess(sizes):
        raise CannotRun(f"The recording would be too large: {excess}. {FEWER_CASES}")
    with zipfile.ZipFile(file, "w") as archive:

        def add(name: str, content: bytes) -> None:
            member = zipfile.ZipInfo(name)  # with a fixed date
            member.create_system = 3
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)

        add(INDEX, json.dumps({"format": FORMAT, **index}, indent=1).encode())
        for name, path in members.items():
            add(name, path.read_bytes())


def _excess(sizes: Mapping[str, int]) -> str:
    if max(sizes.values(), default=0) > MOST_PART_MEGABYTES * 1e6:
        return f"a part of it exceeds the limit of {MOST_PART_MEGABYTES} MB"
    if sum(sizes.values()) > MOST_MEGABYTES * 1e6:
        return f"it exceeds the limit of {MOST_MEGABYTES:,} MB"
    return ""


class Archive:
    """A recording's file, opened for reading."""

    def __init__(self, file: Path) -> None:
        if not file.is_file():
            raise CannotRun(f"There is no file {file}.")
        self.file = file
        too_large = f"{file} is too large for a recording"
        if file.stat().st_size > MOST_MEGABYTES * 1e6:
            raise CannotRun(f"{too_large}: the limit is {MOST_MEGABYTES:,} MB.")
        with self.reading():
            with zipfile.ZipFile(file) as archive:
                sizes = {each.filename: each.file_size for each in archive.infolist()}
            if excess := _excess(sizes):
                raise CannotRun(f"{too_large}: {excess}.")
            if INDEX not in sizes:
                raise CannotRun(f"{file} is not a recording. Make one with --record.")
            self.index = self.json(INDEX)
            if self.index["format"] > FORMAT:
                raise CannotRun(
                    f"{file} has format {self.index['format']}, which needs a "
                    f"newer release. This one reads format {FORMAT}."
                )

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Turn whatever goes wrong with the file's contents into a clear error."""
        try:
            yield
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            ArithmeticError,
            RuntimeError,
            MemoryError,
        ) as error:
            raise CannotRun(
                f"{self.file} is cut off or damaged, or is not a recording ({error}). "
                "Restore it, or make it again with --record."
            ) from None

    def _member(self, name: str) -> bytes:
        with zipfile.ZipFile(self.file) as archive:
            return archive.read(name)

    def json(self, name: str) -> Any:
        """The member that `json_bytes` made."""
        return json.loads(self._member(name))

    def words(self, name: str) -> Any:
        """The member that `array_bytes` made."""
        planes = np.load(io.BytesIO(self._member(name)), allow_pickle=False)
        if planes.dtype != np.uint8 or planes.ndim != 2 or len(planes) != 8:
            raise ValueError("an array of the wrong kind")
        return np.ascontiguousarray(planes.T).view("<i8").ravel()
