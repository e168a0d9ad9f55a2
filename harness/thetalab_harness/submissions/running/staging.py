"""Lay out a clean copy of a submission, under the names that its code expects."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ...bridge.languages import SUFFIX, Language
from ...bridge.syntax import blank, names_in, octave_functions, octave_statements
from ..files import Submission
from ..source_files import MOST_BYTES, File

MAIN = "grader_main"  # the copy's name, which no function or module of theirs has


@dataclass
class Staged:
    """The files of a program, by their paths within its folder."""

    language: Language
    texts: dict[str, str] = field(default_factory=dict)  # of the code
    data: dict[str, bytes | Path] = field(default_factory=dict)
    # The student's file behind each text, which has the same lines.
    origins: dict[str, File] = field(default_factory=dict)
    scripts: list[str] = field(default_factory=list)  # to run, one after the other

    def write_to(self, folder: Path) -> None:
        """Make the folder."""
        folder.mkdir(parents=True)
        code = {
            name: text.encode(errors="replace") for name, text in self.texts.items()
        }
        for name, content in (self.data | code).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            is_file = isinstance(content, Path)
            (folder / name).write_bytes(content.read_bytes() if is_file else content)  # type: ignore[union-attr,arg-type]


def stage(submission: Submission, sequels: Sequence[File] = ()) -> Staged:
    """`sequels` are more scripts, which go on from the variables of the first."""
    main, mains = submission.file, [submission.file, *sequels]
    staged = Staged(main.content.language)
    used = dict.fromkeys(f for each in mains for f in submission.used_by(each))
    code = "\n".join(file.content.text for file in (*mains, *used) if file.is_code)

    for file in used:
        for place in _places(file, main, code) if file not in mains else ():
            if file.is_code:
                _add_code(staged, place, file, is_main=False)
            elif file.path.stat().st_size <= MOST_BYTES:
                staged.data[place.as_posix()] = file.path
    for file in submission.exercise.files:
        for place in _places(file, file, code):
            staged.data[place.as_posix()] = file.path
    for name, text in main.content.written.items():
        staged.data[name] = text.encode(errors="replace")
    for number, file in enumerate(mains):
        place = PurePosixPath(f"{MAIN}{number or ''}{SUFFIX[staged.language]}")
        staged.scripts.append(place.name)
        _add_code(staged, place, file, is_main=True)
    return staged


def _places(file: File, main: File, code: str) -> Iterator[PurePosixPath]:
    """Where the code looks for a file. Windows and macOS ignore the letter case."""
    place = file.name.relative_to(main.name.parent)
    if file.is_code:
        place = place.with_name(file.stem + place.suffix.lower())
    yield place
    for whole in (place.as_posix(), place.name):
        for spelling in set(re.findall(re.escape(whole), code, re.IGNORECASE)):
            is_path = "/" in spelling
            yield PurePosixPath(spelling) if is_path else place.with_name(spelling)
    spellings = set(re.findall(rf"\b{re.escape(place.stem)}\b", code, re.IGNORECASE))
    for spelling in spellings if place.stem else ():
        yield place.with_stem(spelling)


def _add_code(staged: Staged, place: PurePosixPath, file: File, is_main: bool) -> None:
    texts = {place: file.content.text}
    if staged.language == "octave":
        text = _without_seeds_and_packages(file.content.text)
        script, functions = split_functions(text)
        texts = {place: text}
        # A helper's own functions stay with it, unless it is a script.
        if is_main or names_in(script, "octave"):
            texts = {place.with_stem(name): part for name, part in functions.items()}
            texts[place] = script
    for name, text in texts.items():
        staged.texts[name.as_posix()], staged.origins[name.as_posix()] = text, file


def _without_seeds_and_packages(text: str) -> str:
    """We choose the seeds, and load a package when one of its functions is needed."""
    if not re.search(r"\b(seed|state|twister|rng|pkg)\b", text):
        return text
    for tokens, _ in reversed(octave_statements(text)):
        words = [token.text.strip("'\"") for token in tokens[:3]]
        seeds = words[0].startswith("rand") and {"seed", "state", "twister"} & set(
            words
        )
        if "=" not in words[:2] and (seeds or words[0] in ("rng", "pkg")):
            start, end = tokens[0].start, tokens[-1].end
            text = f"{text[:start]}1;{blank(text[start:end])}{text[end:]}"
    return text


def split_functions(text: str) -> tuple[str, dict[str, str]]:
    """The script, and each function as a file of its own, all on their own lines.

    Octave cannot call a function that a script defines further down, as MATLAB can.
    """
    script, functions = text, {}
    for each in octave_functions(text):
        whole = text[each.start : each.end]
        if each.name.isidentifier():
            functions[each.name] = "\n" * text.count("\n", 0, each.start) + whole + "\n"
            script = script[: each.start] + blank(whole) + script[each.end :]
    return script, functions
