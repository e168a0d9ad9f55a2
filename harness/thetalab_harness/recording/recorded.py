"""The recording of one function or script, in the place of the Octave side."""

import re
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from ..bridge.calls import Problem, Reply
from ..bridge.languages import Code, Place
from ..compare.script_text import ScriptText
from ..compare.targets import Excerpt, OneFile, Target, octave_reproduction
from ..engine.conventions import Conventions
from ..engine.sides import Case, Side
from ..inputs.base import Inputs
from ..probes.lines import Routine, Step
from .archive import Archive
from .codec import count_words, decode, from_residuals

NOT_RECORDED = Problem("error", "was not recorded")


def checked_name(name: Any) -> str:
    """A name from a recording.

    It goes into a call, so it must be nothing but a name.
    """
    if not (isinstance(name, str) and re.fullmatch(r"[\w.~]*", name)):
        raise ValueError(f"{name!r} is not a name")
    return name


class RecordedTarget(Target):
    """What a recording tells about its reference. It does not have the code."""

    def __init__(self, document: Mapping[str, Any]) -> None:
        file = Path(document["file"]).absolute()
        parameters, outputs = (
            list(map(checked_name, document[key])) for key in ("parameters", "outputs")
        )
        name, source = (
            checked_name(document["function"]),
            OneFile("octave", file.parent),
        )
        super().__init__(file, source, Path(file.name), name, parameters, outputs)
        self.code = " ".join(document["cues"])
        self.variables = set(document["variables"])
        self.has_counters = bool(document["has_counters"])
        if not name:
            self.script = ScriptText(**document["script"])
        self._routines = [
            Routine(
                str(each["name"]),
                Path(each["file"]).absolute(),
                [
                    Step(int(line), frozenset(marks), frozenset(names), bool(raises))
                    for line, marks, names, raises in each["steps"]
                ],
                bool(each["always_counts"]),
            )
            for each in document["routines"]
        ]

    @property
    def used_texts(self) -> dict[Path, str]:
        return {}

    @property
    def excerpts(self) -> list[Excerpt]:
        return []

    def routines(self, ran: Iterable[Any]) -> list[Routine]:
        return self._routines

    def reproduction(self, arguments: str, outputs: int) -> str:
        return octave_reproduction(self, arguments, outputs)


class Answers:
    """The cases of a recording, and the replies to them and to their nudges."""

    def __init__(
        self,
        archive: Archive,
        stem: str,
        document: Mapping[str, Any],
        functions: Mapping[str, Code],
    ) -> None:
        """`functions` are the arguments that are functions, by their Octave text."""
        self.archive, self.stem = archive, stem
        self._entries, self._outlines = document["cases"], document["outlines"]
        self._lengths = list(map(count_words, self._outlines))
        self._replies: list[Reply] = []
        self._own_words: list[Any] = []
        self._last_line: tuple[Any, list[Reply]] = (None, [])
        words, at, cases = archive.words(f"{stem}-cases.npy"), 0, []
        for number, entry in enumerate(self._entries):
            middle = at + self._lengths[entry["arguments"]]
            end = middle + self._lengths[entry["reply"]]
            arguments = decode(
                self._outlines[entry["arguments"]], words[at:middle], functions
            )
            arguments = {checked_name(name): value for name, value in arguments.items()}
            seed, may_be_refused = (
                int(entry["seed"]) % 2**32,
                bool(entry["may_be_refused"]),
            )
            cases.append(
                Case(arguments, seed, entry["extension"], may_be_refused, (number,))
            )
            self._own_words.append(words[middle:end])
            self._replies.append(self._reply(entry["reply"], words[middle:end]))
            at = end
        if not cases or sum(document["batches"]) != len(cases):
            raise ValueError("cases are missing")
        remaining = iter(cases)
        self.batches = [list(islice(remaining, count)) for count in document["batches"]]

    def _reply(self, outline: int, words: Any) -> Reply:
        outputs, problem, singular, ran, printed = decode(
            self._outlines[outline], words
        )
        if problem:
            kind, message, identifier, places = problem
            where = tuple(
                Place(Path(file).absolute(), int(line)) for file, line in places
            )
            problem = Problem(kind, str(message), str(identifier), where)
        return Reply(
            list(outputs),
            problem or None,
            str(printed),
            singular=bool(singular),
            ran=frozenset(ran),
        )

    @cached_property
    def _nudges(self) -> dict[tuple[int, str], Any]:
        """The words of each line. They are read only if a mismatch is to be weighed."""
        words, at, lines = self.archive.words(f"{self.stem}-nudges.npy"), 0, {}
        for number, entry in enumerate(self._entries):
            for direction, outlines in entry["nudges"].items():
                end = at + sum(self._lengths[each] for each in outlines)
                lines[number, direction], at = words[at:end], end
        return lines

    def reply_to(self, key: Sequence[Any]) -> Reply:
        """The reply to the case with this key."""
        if len(key) == 1:
            return self._replies[key[0]]
        number, direction, point = key
        with self.archive.reading():
            if (line := (number, direction)) not in self._nudges:
                return Reply(problem=NOT_RECORDED)
            if self._last_line[0] != line:
                outlines = self._entries[number]["nudges"][direction]
                lengths = [self._lengths[each] for each in outlines]
                rows = from_residuals(
                    self._nudges[line], lengths, self._own_words[number]
                )
                self._last_line = (
                    line,
                    list(map(self._reply, outlines, rows, strict=True)),
                )
            return self._last_line[1][point]


class RecordedSide(Side):
    """The reference, which answers from a recording."""

    is_live = False

    def __init__(self, answers: Answers, is_script: bool, outputs: int) -> None:
        self.role, self.language, self.is_script = "reference", "octave", is_script
        self.answers, self.outputs = answers, outputs

    def submit_cases(
        self,
        cases: Sequence[Case],
        inputs: Inputs,
        conventions: Conventions,
        measured: bool,
        rounding: int,
    ) -> Future[list[Reply]]:
        future = Future[list[Reply]]()
        future.set_result([self.answers.reply_to(case.key) for case in cases])
        return future
