"""CSV files as spreadsheets save them, to be written back in the same dialect."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import CannotRun

BOM = "\ufeff"
LONGEST_CELL = 30_000  # Excel cuts a cell at 32,767 characters
FORMULA = r"""[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20]"""  # the last four are full-width


@dataclass
class Sheet:
    """Bytes that are not UTF-8 are kept as they are; `readable` makes text of them."""

    rows: list[list[str]]
    delimiter: str = ","
    start: str = BOM  # without which Excel garbles accents

    @classmethod
    def read(
        cls, path: Path, is_the_headings: Callable[[Sequence[str]], bool] = any
    ) -> Sheet:
        """The delimiter is the one that gives the longest row of headings."""
        text = path.read_bytes().decode(errors="surrogateescape")
        if "\0" in text:
            raise CannotRun(
                f"{path} is not a CSV file, or is UTF-16. Save it as CSV UTF-8."
            )
        start = re.match(rf"{BOM}?(sep=.\r?\n)?", text)[0]  # type: ignore[index]
        body = text[len(start) :]
        csv.field_size_limit(len(body) + 2**17)

        def rows_with(delimiter: str) -> Iterator[list[str]]:
            return csv.reader(io.StringIO(body, newline=""), delimiter=delimiter)

        def width(delimiter: str) -> int:
            return len(next(filter(is_the_headings, rows_with(delimiter)), ()))

        try:
            rows = list(rows_with(delimiter := max(",;\t", key=width)))
        except csv.Error as error:
            raise CannotRun(f"{path} is not a CSV file: {error}") from None
        return cls(rows or [[]], delimiter, start)

    def number(self, value: float) -> str:
        """Where cells end at a semicolon, the decimal sign is a comma."""
        return f"{round(value, 2):.10g}".replace(
            ".", "," if self.delimiter == ";" else "."
        )

    def as_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(self.rows)
        return (self.start + text.getvalue()).encode(errors="surrogateescape")


def number_in(cell: str) -> float | None:
    match = re.fullmatch(
        r"\s*((?:\d{1,15}(?:[.,]\d*)?|[.,]\d+)(?:[Ee][-+]?\d\d?)?)\s*", cell, re.ASCII
    )
    return float(match[1].replace(",", ".")) if match else None


def inert(cell: str) -> str:
    """Keep text from starting a formula, also where a spreadsheet splits at `;`."""
    return re.sub(rf"(^|;)(?={FORMULA})", r"\1'", cell)[:LONGEST_CELL]


def as_typed(cell: str) -> str:
    """Undoes `inert`."""
    return re.sub(rf"(^|;)'(?={FORMULA})", r"\1", cell)
