"""A function's two sources, and the files that a student takes away."""

from dataclasses import dataclass, replace
from functools import cached_property

from ..bridge.languages import LANGUAGES, SUFFIX, Language, read_source
from ..bridge.outline import Definition
from ..coin.folders import Folders
from . import alignment
from .standalone import for_the_prompt, standalone

LAB = ("lab", "mygradientascent")  # these are shown and given as they are


@dataclass(frozen=True)
class Listing:
    name: str
    definitions: dict[Language, Definition]

    @cached_property
    def rows(self) -> list[alignment.Row]:
        return alignment.rows({side: d.text for side, d in self.definitions.items()})

    @cached_property
    def steps(self) -> list[list[alignment.Row]]:
        return alignment.steps(self.rows)

    def lines(self, side: Language, rows: list[alignment.Row]) -> list[str]:
        lines = self.definitions[side].text.split("\n")
        return [lines[k] for row in rows for k in row.lines[side]]

    def says_the_same(self, step: list[alignment.Row]) -> bool:
        """Whether it is a comment that need be read only once."""
        octave, python = (
            " ".join(line.strip(' %#"') for line in self.lines(side, step)).split()
            for side in LANGUAGES
        )
        return step[0].is_prose and octave == python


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

    def to_paste(self, name: str, language: Language) -> str:
        text = standalone(self.outlines[language], name)
        return for_the_prompt(text) if language == "python" else text

    def to_save(self, name: str, language: Language) -> dict[str, str]:
        """By file name. The lab comes with the file that it wants beside it."""
        if name not in LAB:
            return {name + SUFFIX[language]: standalone(self.outlines[language], name)}
        listings = (self.of(each)[0] for each in LAB[LAB.index(name) :])
        return {
            each.name + SUFFIX[language]: each.definitions[language].text
            for each in listings
        }

    def _with_locals(self, name: str) -> Definition:
        """Python's function, with what its twin keeps further down the same file."""
        octave, python = (self.outlines[side] for side in LANGUAGES)
        own = python.definitions[name]
        if name in LAB:
            return replace(own, text=read_source(own.place.file))
        below = [
            python.definitions[other]
            for other in python.helpers(name)
            if other not in octave.definitions
            and python.definitions[other].place.file == own.place.file
        ]
        below.sort(key=lambda definition: definition.place.line)
        return replace(own, text="\n\n".join(each.text for each in (own, *below)))
