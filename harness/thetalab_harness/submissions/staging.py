"""Lay out a clean copy of a submission, under the names that its code expects."""

import re
import shutil
from pathlib import Path, PurePosixPath

from ..bridge.languages import SUFFIX, read_source
from ..bridge.syntax import names_in, without_comments
from .files import DATA, MOST_BYTES, MOST_FILES, NAMES, File, Submission
from .octave_text import Function, split_functions


class Unreadable(Exception):
    """The message says why the file cannot be run at all."""


def stage(submission: Submission, folder: Path) -> str:
    """Copy the file and what it uses, and give all that source text."""
    file, exercise = submission.file, submission.exercise
    if file.path.stat().st_size > MOST_BYTES:
        raise Unreadable("The file is larger than the limit of 1 MB.")
    text = read_source(file.path)
    if not text.strip():
        raise Unreadable("The file is empty.")
    if "\0" in text:
        raise Unreadable(
            "The file is not plain text; it may be UTF-16. Save it as UTF-8."
        )

    texts = [text]
    for name, helper in used_helpers(submission).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if helper.language:
            texts.append(read_source(helper.path))
            (folder / name).write_text(texts[-1], encoding="utf-8")
        else:
            shutil.copyfile(helper.path, folder / name)

    assert file.language
    parts = (
        _octave_parts(text, exercise) if file.language == "octave" else {exercise: text}
    )
    for stem, part in parts.items():
        (folder / f"{stem}{SUFFIX[file.language]}").write_text(part, encoding="utf-8")
    return "\n".join(texts)


def used_helpers(submission: Submission) -> dict[PurePosixPath, File]:
    """The files that its text names, and those that they name, by their places."""
    main = submission.file
    waiting = {
        _place(helper, main): helper
        for helper in sorted(submission.helpers, key=lambda h: h.stem == h.name.stem)
        if (helper.language == main.language or helper.name.suffix.lower() in DATA)
        and helper.name.is_relative_to(main.name.parent)
        and helper.path.is_file()
        and helper.path.stat().st_size <= MOST_BYTES
    }
    used: dict[PurePosixPath, File] = {}
    readers = [main]
    for reader in readers:
        with reader.path.open("rb") as source:
            words = set(re.findall(rb"[\w-]+", source.read(MOST_BYTES)))
        words |= {part for word in words for part in word.split(b"-")}
        for place in [p for p in waiting if p.stem.encode(errors="replace") in words]:
            if len(used) < MOST_FILES:
                used[place] = waiting.pop(place)
                readers += [used[place]] if used[place].language else []
    return used


def _place(helper: File, main: File) -> PurePosixPath:
    place = helper.name.relative_to(main.name.parent)
    if not helper.language:
        return place
    stem = "mygradientascent" if helper.is_named("mygradientascent") else helper.stem
    return place.with_name(stem + SUFFIX[helper.language])


def _octave_parts(text: str, exercise: str) -> dict[str, str]:
    """The files that make this text run as its author meant."""
    script, functions = split_functions(text)
    parts = {function.name: function.text for function in functions}
    if not functions:
        return {exercise: text}
    if exercise == "lab":
        commands = re.sub(
            r"\b(1|clear|clc|close|all|lab|main)\b|[\s;,()]",
            "",
            without_comments(script, "octave"),
        )
        if (main := _main_function(functions)) and not commands:
            script = f"nargin = 0; {main.body}"
        return parts | {"lab": script}

    # Commands around the function are a demonstration, and are not run.
    named = (
        f for f in functions if re.fullmatch(NAMES["mygradientascent"], f.name, re.I)
    )
    return parts | {exercise: next(named, functions[0]).text}


def _main_function(functions: list[Function]) -> Function | None:
    """The first that none of the others calls."""
    called = {word for f in functions for word in names_in(f.body, "octave")}
    return next((f for f in functions if f.name not in called), None)
