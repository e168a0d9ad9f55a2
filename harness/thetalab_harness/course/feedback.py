"""A zip with a text for each student, named as their system takes it back."""

import io
import json
import re
import textwrap
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from .gradebooks import Gradebook
from .grades_file import Saved
from .matching import Line
from .totals import Total

SIGNATURE = b"Feedback, as `export` wrote it."
COMMENT = {".m": "% ", ".py": "# "}


def text_for(total: Total, stands: bool = True) -> str:
    """A student's feedback. Unless the total `stands`, the gradebook has another."""
    lines = [line for row in total.rows for line in (*_lines_of(row), "")]
    if not stands:
        lines.append(
            "The grade in the gradebook was entered separately. It is the one that "
            "counts."
        )
    elif total.points is not None:
        lines.append(f"Total: {total.points:g} of {total.out_of:g} points")
    return "\n".join(lines).rstrip() + "\n"


def _lines_of(row: Saved) -> list[str]:
    """A mark that differs from the grader's makes its verdict and reasons untrue."""
    mark = (
        "not marked yet"
        if row.mark is None
        else f"{row.mark:g} of {row['out_of']} points"
    )
    if row.is_overridden:
        lines = [f"{row['exercise']}: {mark}, set by your instructor"]
    else:
        lines = [f"{row['exercise']}: {row['result']}, {mark}"]
        lines += textwrap.wrap(
            row["message"], 86, initial_indent="  ", subsequent_indent="  "
        )
    if row["comment"]:
        lines.append(textwrap.indent(f"Your instructor writes: {row['comment']}", "  "))
    return lines


def feedback_zip(
    book: Gradebook, code_of: Callable[[str], bytes]
) -> tuple[bytes, list[Total]]:
    """The zip, and those who get nothing. `code_of` gives a file of the export."""
    content, without = io.BytesIO(), []
    has_groups = any(line.group for line in book.lines)
    # The members of a group share one total, and one feedback.
    lines = {line.total: line for line in reversed(book.lines) if line.total}
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = SIGNATURE
        for total, line in reversed(lines.items()):
            text, source = text_for(total, total not in book.differing), total.source
            if book.system == "Canvas" and source and source[1].attachment:
                archive.writestr(
                    source[0], _in_its_form(source[0], text, code_of(source[0]))
                )
            elif book.system == "Moodle" and (
                folder := _moodle_folder(total, line, has_groups)
            ):
                archive.writestr(f"{folder}/feedback.txt", text)
            elif book.system not in ("Canvas", "Moodle"):
                name = f"{_safe(total.label)}.txt"
                if (
                    name in archive.namelist()
                ):  # names that differ only in odd characters
                    name = f"{_safe(total.label)} {len(archive.namelist())}.txt"
                archive.writestr(name, text)
            else:
                without.append(total)
    return content.getvalue(), without


def is_our_zip(path: Path) -> bool:
    """True for a feedback zip that we wrote."""
    with suppress(zipfile.BadZipFile, OSError), zipfile.ZipFile(path) as archive:
        return archive.comment == SIGNATURE
    return False


def _safe(text: str) -> str:
    return re.sub(r'[_/\\:*?"<>|\x00-\x1f]', " ", text).lstrip(" .~")[:80] or "student"


def _moodle_folder(total: Total, line: Line, has_groups: bool) -> str:
    """Moodle goes by the number alone, which in a group assignment is the group's."""
    number, name = total.identity if total.system == "Moodle" else (line.id, line.name)
    if total.system == "Moodle" and not line.is_by_group:
        number = line.id
    if (
        not number.isdecimal()
        or number == name
        or (has_groups and total.system != "Moodle")
    ):
        return ""
    return f"{_safe(name)}_{number}_assignsubmission_file"


def _in_its_form(name: str, text: str, code: bytes) -> bytes:
    """Canvas shows it under the name of the student's file, so it must open as that."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix == ".ipynb":
        cell = {"cell_type": "raw", "metadata": {}, "source": text}
        return json.dumps(
            {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        ).encode()
    if suffix == ".zip":
        with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
            archive.writestr("feedback.txt", text)
        return content.getvalue()
    if suffix not in COMMENT:
        return text.encode()
    comments = textwrap.indent(text, COMMENT[suffix], lambda _: True)
    return comments.encode() + b"\n" + code.removeprefix(b"\xef\xbb\xbf")
