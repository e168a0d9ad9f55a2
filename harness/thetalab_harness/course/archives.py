"""Unpack a zip into a scratch folder, within limits and never outside it."""

import os
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from ..submissions.source_files import CODE, DATA, MOST_NOTEBOOK_BYTES

UTF8_FLAG, LINK = 0x800, 0o120000
MOST_FOLDERS = 20  # one inside the other


class Room(NamedTuple):
    megabytes: int  # of code, data and zips; nothing else is unpacked
    files: int


EXPORT, STUDENT = Room(4000, 100_000), Room(100, 5000)


class BadArchive(Exception):
    """Its text goes on from the archive's name."""


def readable(name: str) -> str:
    """A name that is not UTF-8 is Latin-1, so that two such names stay two."""
    raw = name.encode(errors="surrogateescape")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("latin-1")


def unpack(archive: Path, folder: Path, room: Room) -> None:
    try:
        with zipfile.ZipFile(archive) as opened:
            members = [(each, _parts(each)) for each in opened.infolist()]
            if len(members) > room.files:
                raise BadArchive(f"holds more than {room.files:,} files")
            if sum(_bytes_to_keep(each) for each, _ in members) > room.megabytes * 1e6:
                raise BadArchive(f"holds more than {room.megabytes:,} MB")
            folder.mkdir(parents=True, exist_ok=True)
            for member, parts in members:
                if parts:
                    _extract(opened, member, folder.joinpath(*parts))
    except (
        zipfile.BadZipFile,
        zlib.error,
        RuntimeError,
        EOFError,
        ValueError,
        OSError,
    ) as error:
        cause = (
            "it has a password"
            if "password" in str(error)
            else getattr(error, "strerror", None) or error
        )
        raise BadArchive(f"cannot be unpacked: {cause}") from None


def _parts(member: zipfile.ZipInfo) -> list[str]:
    name = member.filename
    if not member.flag_bits & UTF8_FLAG and not name.isascii():
        name = readable(os.fsdecode(name.encode("cp437", "replace")))
    parts = [p for p in name.replace("\\", "/").split("/") if p not in ("", ".", "..")]
    # Too deep or too long a path is one student's fault, and must not stop a class.
    parts = parts[:MOST_FOLDERS] + parts[MOST_FOLDERS:][-1:]
    return [
        p if len(p.encode()) < 240 else f"{p[:50]}~{zlib.crc32(p.encode())}{p[-10:]}"
        for p in parts
    ]


def _bytes_to_keep(member: zipfile.ZipInfo) -> int:
    """Of a file past its limit, just enough to be refused for its size."""
    suffix = Path(member.filename).suffix.lower()
    if suffix == ".zip":
        return member.file_size if member.file_size <= STUDENT.megabytes * 1e6 else 0
    return min(member.file_size, MOST_NOTEBOOK_BYTES + 1) * (
        suffix in (*CODE, *DATA, ".yml")
    )


def _extract(opened: zipfile.ZipFile, member: zipfile.ZipInfo, path: Path) -> None:
    if member.filename.endswith(("/", "\\")):
        path.mkdir(parents=True, exist_ok=True)
        return
    if (member.external_attr >> 16) & 0o170000 == LINK:
        path = path.with_name(f"{path.name} (a link)")
    path.parent.mkdir(parents=True, exist_ok=True)
    original, copies = path, 1
    while path.exists():  # a zip may hold one name twice
        copies += 1
        path = original.with_stem(f"{original.stem} ({copies})")
    with opened.open(member) as source, path.open("wb") as target:
        left = _bytes_to_keep(member)
        while piece := source.read(min(left, 2**20)):
            left -= target.write(piece)
