"""A zip with a text for each student, named as their system takes it back."""

import io
import json
import re
import textwrap
import zipfile
from collections.abc import Callable
from pathlib import PurePosixPath

from .gradebooks import Gradebook, Line
from .totals import Total

COMMENT = {".m": "% ", ".py": "# "}


def text_for(total: Total) -> str:
    lines = []
    for row in total.rows:
        mark = (
            "not marked yet"
            if row.mark is None
            else f"{row.mark:g} of {row['out_of']} points"
        )
        by_hand = ", set by your instructor" * bool(row["final"])
        lines += [f"{row['exercise']}: {row['result']}, {mark}{by_hand}"]
        lines += [
            *textwrap.wrap(
                row["message"], 86, initial_indent="  ", subsequent_indent="  "
            ),
        ]
        if row["comment"]:
            lines.append(
                textwrap.indent(f"Your instructor writes: {row['comment']}", "  ")
            )
        lines.append("")
    if total.points is not None:
        lines.append(f"Total: {total.points:g} of {total.out_of:g} points")
    return "\n".join(lines).rstrip() + "\n"


def feedback_zip(
    book: Gradebook, code_of: Callable[[str], bytes]
) -> tuple[bytes, list[Total]]:
    """Also those who get none. `code_of` gives a file of the export, or nothing."""
    content, without = io.BytesIO(), []
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for line in book.lines:
            if not (total := line.total):
                continue
            if book.system != "Canvas":
                archive.writestr(_place(line, book.system), text_for(total))
            elif (source := total.source) and source[1].attachment:
                archive.writestr(
                    source[0],
                    _in_its_form(source[0], text_for(total), code_of(source[0])),
                )
            else:
                without.append(total)
    return content.getvalue(), without


def _place(line: Line, system: str) -> str:
    def safe(text: str) -> str:
        return (
            re.sub(r'[_/\\:*?"<>|\x00-\x1f]', " ", text).lstrip(" .~")[:80] or "student"
        )

    if system == "Moodle":
        return f"{safe(line.name)}_{safe(line.id)}_assignsubmission_file/feedback.txt"
    return f"{safe(line.name)}{f' ({safe(line.id)})' * (line.id not in line.name)}.txt"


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
    comments = textwrap.indent(text, COMMENT.get(suffix, ""), lambda _: True)
    return comments.encode() + b"\n" + code.removeprefix(b"\xef\xbb\xbf")
