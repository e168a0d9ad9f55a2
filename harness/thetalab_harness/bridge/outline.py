"""What a twin defines and what calls what, read from its text alone.

Patterns rather than a parser, because the text may not parse.
"""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from .calls import Frame
from .sources import SUFFIX, Language, read_source, source_files
from .syntax import Assignment, assignments

# Comments and strings. In Octave, a quote after a value is a transpose.
PROSE = {
    "octave": re.compile(r"""[%#].*|"[^"\n]*"|(?<![\w)\]}'.])'(?:[^'\n]|'')*'"""),
    "python": re.compile(r'''#.*|"""[\s\S]*?"""|"[^"\n]*"|'[^'\n]*\''''),
}
PYTHON_FUNCTION = re.compile(
    r"^(?:@.*\n)*def (\w+).*\n(?:[ \t)].*\n|\n)*", re.MULTILINE
)

# The helpers that only check or carry arguments and results.
PLUMBING = re.compile(r"check_\w+|require|as_doubles|broadcast|in_blocks|lecture_\w+")


@dataclass(frozen=True)
class Definition:
    name: str
    file: str  # relative to the twin's folder
    line: int
    text: str  # without Octave's test blocks
    public: bool

    def holds(self, frame: Frame) -> bool:
        end = self.line + self.text.count("\n")
        return frame.file == self.file and self.line <= frame.line <= end


class Outline:
    """The functions of one twin, and its script under the name `lab`."""

    def __init__(self, folder: Path, language: Language) -> None:
        self.folder, self.language = folder, language
        found = _octave(folder) if language == "octave" else _python(folder)
        script = folder / f"lab{SUFFIX[language]}"
        if script.is_file():
            found.append(Definition("lab", script.name, 1, read_source(script), True))
        self.definitions = {definition.name: definition for definition in found}
        self.public = {definition.name for definition in found if definition.public}

    def uses(self, name: str) -> list[str]:
        """What this definition mentions itself, in order."""
        text = self.definitions[name].text if name in self.definitions else ""
        words = re.findall(r"\w+", PROSE[self.language].sub("", text))
        return [word for word in dict.fromkeys(words) if word != name]

    def reach(self, name: str, through_public: bool = True) -> list[str]:
        """All that it calls, nearest first."""
        reached = [name]
        for caller in reached:
            if caller == name or through_public or caller not in self.public:
                reached += [
                    word
                    for word in self.uses(caller)
                    if word not in reached and word in self.definitions
                ]
        return reached[1:]

    def helpers(self, name: str) -> list[str]:
        """The private functions that do part of its mathematics."""
        reached = self.reach(name, through_public=False)
        return [
            n for n in reached if n not in self.public and not PLUMBING.fullmatch(n)
        ]

    def assignments(self, name: str) -> list[tuple[Frame, Assignment]]:
        """Where this definition sets each of its variables."""
        if not (definition := self.definitions.get(name)):
            return []
        try:
            found = assignments(definition.text, self.language)
        except SyntaxError:
            return []
        return [
            (Frame(definition.file, definition.line + a.line - 1), a) for a in found
        ]

    def printing(self, name: str, printed: str) -> list[Frame]:
        """The line whose text has the most in common with this printed one."""
        own, best = self.definitions[name], (4, 0)
        for row, line in enumerate(own.text.split("\n")):
            if "print" in line or "disp" in line:
                common = SequenceMatcher(None, line, printed).find_longest_match()
                best = max(best, (common.size, -own.line - row))
        return [Frame(own.file, -best[1])] if best[1] else []

    def owner(self, frame: Frame) -> Definition | None:
        return next((d for d in self.definitions.values() if d.holds(frame)), None)


def _octave(folder: Path) -> list[Definition]:
    found = []
    for path in source_files(folder, "octave"):
        text = read_source(path)
        if PROSE["octave"].sub("", text).lstrip().startswith("function"):
            file = path.relative_to(folder).as_posix()
            code = re.sub(r"(?m)^%!.*\n?", "", text).rstrip() + "\n"
            found.append(Definition(path.stem, file, 1, code, path.parent == folder))
    return found


def _python(folder: Path) -> list[Definition]:
    init = re.sub(r'#.*|"""[\s\S]*?"""', "", read_source(folder / "__init__.py"))
    exported = {word for word in re.findall(r"\w+", init) if word[0] != "_"}
    found = []
    for path in source_files(folder, "python"):
        if path.name != "lab.py":
            text, file = read_source(path) + "\n", path.relative_to(folder).as_posix()
            for match in PYTHON_FUNCTION.finditer(text):
                line = text.count("\n", 0, match.start()) + 1
                code = match[0].rstrip() + "\n"
                found.append(
                    Definition(match[1], file, line, code, match[1] in exported)
                )
    return found
