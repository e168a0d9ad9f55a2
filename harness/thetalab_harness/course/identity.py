"""Who a student is, and what a spreadsheet may make of an id or a name."""

import re
import unicodedata
from typing import NamedTuple

ROUNDED = re.compile(r"(\d)(?:[.,](\d+))?E\+?(\d\d?)", re.IGNORECASE)


class Identity(NamedTuple):
    """A student, or a group, as an export names them. Without an id, it is the name."""

    id: str
    name: str


def plain_id(text: str) -> str:
    """An id without what programs change: its leading zeros, and a .0 at its end."""
    text = re.sub(r"^(\d+)\.0$", r"\1", text.strip())
    return (text.lstrip("0") or text) if text.isdecimal() else text


def is_saved_id(cell: str, original: str) -> bool:
    """True if a spreadsheet may have made this cell of an id, as in 1.23E+08."""
    if (rounded := ROUNDED.fullmatch(cell)) and original.isdecimal():
        digits = len(rounded[2] or "")
        unit = 10 ** (int(rounded[3]) - digits)
        return (
            abs(int(rounded[1] + (rounded[2] or "")) * unit - int(original[:99]))
            <= unit
        )
    return plain_id(cell) == plain_id(original) or is_saved_name(cell, original)


def is_saved_name(cell: str, original: str) -> bool:
    """True if the cell is the name, perhaps saved in an encoding with few letters.

    A letter that the encoding lacks becomes a question mark, or loses its accent.
    """
    cell, original = (unicodedata.normalize("NFC", each) for each in (cell, original))
    if cell == original.encode().decode("cp1252", "replace"):  # UTF-8 was misread
        return True
    return len(cell) == len(original) and all(
        saved == own
        or (not own.isascii() and saved in "?\ufffd")
        or (not own.encode("cp1252", "ignore") and saved.isascii())
        for saved, own in zip(cell, original, strict=True)
    )


def without_id(name: str) -> str:
    """A name less the id in brackets, by which we tell namesakes apart."""
    return re.sub(r" \(\S*\d\S*\)$", "", name)
