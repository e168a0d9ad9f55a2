"""Highlighted code, with the lines marked that a verdict points at."""

import re
from typing import NamedTuple

import nbformat
from markupsafe import Markup

from ..book.document import highlighted
from ..bridge.languages import Language, read_source
from ..submissions.source_files import File

MOST_LINES, LONGEST_LINE = 3000, 1000
# How `place_of` and `of_error` name a line. A notebook's line is only quoted.
NUMBERED = re.compile(r"(?:\(|, |stops at )line (\d+)(?: of (.+?\.\w+))?(?=, `|: |\))")
QUOTED = re.compile(r"(?:\(|, |stops at )`(.+?)(\.\.\.)?`[):]")


class Line(NamedTuple):
    """One line of a listing."""

    number: int | None  # a notebook's lines have none
    indent: int
    html: Markup
    is_failing: bool


class Listing(NamedTuple):
    """One file. Each block is a list of lines, or the text of a notebook's cell."""

    name: str
    language: Language
    blocks: list[list[Line] | str]
    remark: str  # why it is not shown, or not whole


def listing_of(file: File, message: str = "", is_main: bool = True) -> Listing:
    """`message` is the verdict. It names the file of a line, unless that `is_main`."""
    content, name = file.content, file.name.name
    if content.flaw:
        return Listing(name, content.language, [], content.flaw)
    numbers = {
        int(number[:9])
        for number, where in NUMBERED.findall(message)
        if where == name or (is_main and not where)
    }
    quotes = QUOTED.findall(message)
    blocks, room, is_whole = list[list[Line] | str](), MOST_LINES, True
    for is_code, text in _blocks(file):
        whole = text.rstrip().split("\n")
        lines = [line[:LONGEST_LINE] for line in whole[:room]]
        room, is_whole = room - len(lines), is_whole and lines == whole
        if lines and not is_code:
            blocks.append("\n".join(whole[: len(lines)]))
        elif lines:
            marked = highlighted("\n".join(lines), content.language)
            blocks.append(
                [
                    Line(None, *each, _is_quoted(line, quotes))
                    if content.cells
                    else Line(k, *each, k in numbers)
                    for k, (line, each) in enumerate(zip(lines, marked, strict=True), 1)
                ]
            )
    remark = "" if is_whole else "The file is too long to be shown whole."
    return Listing(name, content.language, blocks, remark)


def _blocks(file: File) -> list[tuple[bool, str]]:
    """Whether each is code, and its text as the student wrote it."""
    suffix = file.name.suffix.lower()
    if suffix == ".ipynb":
        notebook = nbformat.reads(read_source(file.path), as_version=4)  # type: ignore[no-untyped-call]
        cells = (
            (cell.cell_type == "code", str(cell.get("source", "")))
            for cell in notebook.cells
        )
        return [(is_code, text) for is_code, text in cells if text.strip()]
    return [(True, file.content.text if suffix == ".mlx" else read_source(file.path))]


def _is_quoted(line: str, quotes: list[tuple[str, str]]) -> bool:
    code = line.strip()
    return any(code.startswith(text) if dots else code == text for text, dots in quotes)
