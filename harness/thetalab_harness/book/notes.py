"""The differences between the languages, each at the row where it first shows."""

import re
import tomllib
from pathlib import Path
from typing import Any

from ..bridge.languages import LANGUAGES
from .alignment import Row
from .listings import Listing

Note = dict[str, Any]
NOTES: list[Note] = tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
)["notes"]


class Notes:
    """Ask for the listings in the order of the page: each note is given out once."""

    def __init__(self) -> None:
        self.left = list(NOTES)

    def take(self, listing: Listing, rows: list[Row]) -> list[Note]:
        rows = [row for row in rows if not row.is_prose]
        code = {side: "\n".join(listing.lines(side, rows)) for side in LANGUAGES}
        due = [
            note
            for note in self.left
            if any(
                re.search(sign, code[side], re.MULTILINE)
                for side, sign in note["first"].items()
            )
        ]
        self.left = [note for note in self.left if note not in due]
        return due
