"""What a folder of code defines and what calls what, read from its text alone."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path

from .languages import Language, Place, read_source
from .syntax import Assignment, assignments, names_in, octave_tokens

# A pattern and not a parser, because the text may not parse.
PYTHON_FUNCTION = re.compile(r"(?m)^(?:@.*\n)*def (\w+).*\n(?:[ \t)].*\n|\n)*")


@dataclass(frozen=True)
class Definition:
    name: str
    place: Place
    text: str  # without Octave's test blocks
    public: bool

    def holds(self, place: Place) -> bool:
        rows = place.line - self.place.line
        return place.file == self.place.file and 0 <= rows <= self.text.count("\n")


@dataclass(frozen=True)
class Outline:
    """The functions of an Octave folder or a Python package, and some scripts."""

    folder: Path
    language: Language
    scripts: tuple[str, ...] = ()
    plumbing: str = ""  # a pattern for the helpers that only check or carry values

    @cached_property
    def definitions(self) -> dict[str, Definition]:
        """Only in files that can be called, which `mean copy.m` cannot."""
        patterns = ("private/*.m", "*.m") if self.language == "octave" else ("**/*.py",)
        found: list[Definition] = []
        for path in (p for each in patterns for p in sorted(self.folder.glob(each))):
            parts = path.relative_to(self.folder).with_suffix("").parts
            if path.is_file() and all(map(str.isidentifier, parts)):
                found += self._defined_in(path, read_source(path))
        return {definition.name: definition for definition in found}

    def _defined_in(self, path: Path, text: str) -> list[Definition]:
        if path.stem in self.scripts:
            return [Definition(path.stem, Place(path, 1), text, True)]
        if self.language == "octave":
            words = (token.text for token in octave_tokens(text) if token.text != "\n")
            code = re.sub(r"(?m)^%!.*\n?", "", text).rstrip() + "\n"
            public = path.parent == self.folder
            own = Definition(path.stem, Place(path, 1), code, public)
            return [own] if next(words, "") == "function" else []
        return [
            Definition(
                match[1],
                Place(path, text.count("\n", 0, match.start()) + 1),
                match[0].rstrip() + "\n",
                match[1] in self._exported,
            )
            for match in PYTHON_FUNCTION.finditer(text + "\n")
        ]

    @cached_property
    def _exported(self) -> set[str]:
        names = names_in(read_source(self.folder / "__init__.py"), "python")
        return {name for name in names if name[0] != "_"}

    @property
    def public(self) -> set[str]:
        return {name for name, each in self.definitions.items() if each.public}

    def uses(self, name: str) -> list[str]:
        """What this definition mentions itself, in order."""
        text = self.definitions[name].text if name in self.definitions else ""
        return [word for word in names_in(text, self.language) if word != name]

    def reach(self, name: str, through_public: bool = True) -> list[str]:
        """All that it calls, nearest first."""
        reached = [name]
        for caller in reached:
            if caller == name or through_public or caller not in self.public:
                called = (w for w in self.uses(caller) if w in self.definitions)
                reached += [word for word in called if word not in reached]
        return reached[1:]

    def helpers(self, name: str) -> list[str]:
        """The private functions that do part of its work."""
        reached = self.reach(name, through_public=False)
        return [n for n in reached if n not in self.public and not self.is_plumbing(n)]

    def is_plumbing(self, name: str) -> bool:
        return bool(re.fullmatch(self.plumbing, name))

    def assignments(self, name: str) -> list[tuple[Place, Assignment]]:
        """Where this definition sets each of its variables."""
        try:
            own = self.definitions[name]
            found = assignments(own.text, self.language)
        except KeyError, SyntaxError:
            return []
        return [(Place(own.place.file, own.place.line + a.line - 1), a) for a in found]

    def printing(self, name: str, printed: str) -> list[Place]:
        """The line whose text has the most in common with this printed one."""
        own, best = self.definitions[name], (4, 0)
        for row, line in enumerate(own.text.split("\n"), own.place.line):
            if "print" in line or "disp" in line:
                common = SequenceMatcher(None, line, printed).find_longest_match()
                best = max(best, (common.size, -row))
        return [Place(own.place.file, -best[1])] if best[1] else []

    def owner(self, place: Place) -> Definition | None:
        return next((d for d in self.definitions.values() if d.holds(place)), None)
