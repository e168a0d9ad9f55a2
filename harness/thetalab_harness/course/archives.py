"""Unpack an archive into a scratch folder, within limits and never outside it."""

import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple

from ..submissions.source_files import CODE, DATA, MOST_NOTEBOOK_BYTES

UTF8_FLAG, LINK = 0x800, 0o120000
ARCHIVE = re.compile(
    r"\.(zip|tar(\.\w{2,3})?|t[gbx]z2?|7z|rar|gz|bz2|xz)$", re.IGNORECASE
)
ERRORS = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(RuntimeError, EOFError, ValueError, OSError),
)
LEFT_OUT = b"This file was too large to unpack. Open it in the export."
MOST_FOLDERS = 20  # one inside the other


class Room(NamedTuple):
    megabytes: int  # of code, data and archives; other files get as much again
    files: int


EXPORT, STUDENT = Room(4000, 100_000), Room(100, 5000)


class BadArchive(Exception):
    """Its text goes on from the archive's name."""


def readable(name: str) -> str:
    """Text that is not UTF-8 is Windows-1252, so that two such names stay two."""
    raw = name.encode(errors="surrogateescape")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")


class Member(NamedTuple):
    """A file or folder in an archive."""

    name: str
    size: int
    kind: Literal["file", "folder", "link"]
    open: Callable[[], IO[bytes] | None]


def is_archive(name: str) -> bool:
    """True for the name of any archive, even one that we cannot unpack."""
    return bool(ARCHIVE.search(name))


def unpack(archive: Path, folder: Path, room: Room) -> None:
    """Unpack a zip or a tar archive."""
    try:
        with ExitStack() as stack:
            members = list(islice(_members(archive, stack, room), room.files + 1))
            if len(members) > room.files:
                raise BadArchive(f"holds more than {room.files:,} files")
            needed = [each for each in members if _is_needed(each.name)]
            if sum(map(_bytes_to_keep, needed)) > room.megabytes * 1e6:
                raise BadArchive(f"holds more than {room.megabytes:,} MB")
            has_room = sum(map(_bytes_to_keep, members)) <= 2 * room.megabytes * 1e6
            folder.mkdir(parents=True, exist_ok=True)
            for member in members:
                if parts := _parts(member.name):
                    is_kept = has_room or _is_needed(member.name)
                    _extract(
                        member,
                        folder.joinpath(*parts),
                        _bytes_to_keep(member) if is_kept else 0,
                    )
    except ERRORS as error:
        cause = getattr(error, "strerror", None) or error
        cause = "it has a password" if "password" in str(error) else cause
        raise BadArchive(f"cannot be unpacked: {cause}") from None


def names_in(archive: Path) -> list[str]:
    """The paths in an archive, or none if it cannot be read."""
    with suppress(BadArchive, *ERRORS), ExitStack() as stack:
        return [
            each.name for each in islice(_members(archive, stack, EXPORT), EXPORT.files)
        ]
    return []


def _members(archive: Path, stack: ExitStack, room: Room) -> Iterator[Member]:
    if zipfile.is_zipfile(archive) and not tarfile.is_tarfile(archive):
        opened = stack.enter_context(zipfile.ZipFile(archive))
        for each in opened.infolist():
            name = each.filename
            if not each.flag_bits & UTF8_FLAG and not name.isascii():
                name = readable(os.fsdecode(name.encode("cp437", "replace")))
            is_link = (each.external_attr >> 16) & 0o170000 == LINK
            kind: Any = (
                "folder"
                if name.endswith(("/", "\\"))
                else "link"
                if is_link
                else "file"
            )
            yield Member(name, each.file_size, kind, partial(opened.open, each))
    elif tarfile.is_tarfile(archive):
        tar = stack.enter_context(tarfile.open(archive))  # noqa: SIM115
        for entry in tar:
            # Finding the next entry means reading through this one.
            if entry.offset_data + entry.size > 10 * room.megabytes * 1e6:
                raise BadArchive(f"holds more than {room.megabytes:,} MB")
            kind = "folder" if entry.isdir() else "file" if entry.isfile() else "link"
            yield Member(
                readable(entry.name), entry.size, kind, partial(tar.extractfile, entry)
            )
    else:
        raise BadArchive("cannot be unpacked: it is neither a zip nor a tar archive")


def _parts(name: str) -> list[str]:
    parts = [p for p in name.replace("\\", "/").split("/") if p not in ("", ".", "..")]
    # Too deep or too long a path is one student's fault, and must not stop a class.
    parts = parts[:MOST_FOLDERS] + parts[MOST_FOLDERS:][-1:]
    return [
        p if len(p.encode()) < 240 else f"{p[:50]}~{zlib.crc32(p.encode())}{p[-10:]}"
        for p in parts
    ]


def _is_needed(name: str) -> bool:
    """True for what grading may read. Other files are only looked at in a review."""
    return is_archive(name) or Path(name).suffix.lower() in (*CODE, *DATA, ".yml")


def _bytes_to_keep(member: Member) -> int:
    """Of a file past its limit, just enough to be refused for its size."""
    if member.kind != "file":
        return 0
    if is_archive(member.name) or not _is_needed(member.name):
        return member.size if member.size <= STUDENT.megabytes * 1e6 else 0
    return min(member.size, MOST_NOTEBOOK_BYTES + 1)


def _extract(member: Member, path: Path, size: int) -> None:
    if member.kind == "folder":
        path.mkdir(parents=True, exist_ok=True)
        return
    if member.kind == "link":
        path = path.with_name(f"{path.name} (a link)")
    path.parent.mkdir(parents=True, exist_ok=True)
    original, copies = path, 1
    while path.exists():  # an archive may hold one name twice
        copies += 1
        path = original.with_stem(f"{original.stem} ({copies})")
    with path.open("wb") as target:
        if size and (source := member.open()):
            with source:
                while piece := source.read(min(size, 2**20)):
                    size -= target.write(piece)
        elif member.size and member.kind == "file":
            target.write(b"" if is_archive(member.name) else LEFT_OUT)
