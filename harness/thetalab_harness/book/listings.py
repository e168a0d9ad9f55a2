"""A function's two sources, cut into pieces that belong side by side."""

import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import pairwise

from ..bridge.languages import LANGUAGES, Language
from ..bridge.outline import Definition
from ..coin.folders import Folders

COMMENT = re.compile(r"\s*[%#] (.*)")


@dataclass(frozen=True)
class Listing:
    name: str
    definitions: dict[Language, Definition]

    @property
    def rows(self) -> list[dict[Language, slice]]:
        """The twins have the same comments, so each one starts a row of lines."""
        octave, python = (self._comments(language) for language in LANGUAGES)
        matcher = SequenceMatcher(None, octave, python, autojunk=False)
        starts = [(match.a, match.b) for match in matcher.get_matching_blocks()]
        return [
            {"octave": slice(a, next_a), "python": slice(b, next_b)}
            for (a, b), (next_a, next_b) in pairwise([(0, 0), *starts])
            if (a, b) != (next_a, next_b)
        ]

    def _comments(self, language: Language) -> list[object]:
        """Each line's comment, or something that equals nothing else."""
        lines = self.definitions[language].text.splitlines()
        return [m[1] if (m := COMMENT.match(line)) else object() for line in lines]


class Listings:
    def __init__(self, folders: Folders) -> None:
        self.outlines = folders.outlines()
        self.names = sorted(
            self.outlines["octave"].public & self.outlines["python"].public
        )

    def of(self, name: str) -> list[Listing]:
        """The function, then the private helpers that do its mathematics."""
        octave, python = (self.outlines[side].definitions for side in LANGUAGES)
        return [
            Listing(part, {"octave": octave[part], "python": self._with_locals(part)})
            for part in (name, *self.outlines["octave"].helpers(name))
            if part in octave and part in python
        ]

    def _with_locals(self, name: str) -> Definition:
        """Python's function, with what its twin keeps further down the same file."""
        octave, python = (self.outlines[side] for side in LANGUAGES)
        own = python.definitions[name]
        below = [
            python.definitions[other].text
            for other in python.helpers(name)
            if other not in octave.definitions
            and python.definitions[other].place.file == own.place.file
        ]
        return replace(own, text="\n\n".join([own.text, *below]))
