"""What a student is told about one exercise, part by part."""

from dataclasses import dataclass
from typing import Literal

from .exercises import Part, Variant

type Result = Literal["pass", "fail", "inconclusive", "missing"]
NOT_DONE = "not done yet"
WORST_FIRST: tuple[Result, ...] = ("missing", "fail", "inconclusive", "pass")


@dataclass(frozen=True)
class Remark:
    """One thing to say. A note is a remark whose result is "pass" and has no part."""

    result: Result
    text: str = ""
    mistake: str = ""  # a short name, for counting over a class
    part: str = ""


def note(text: str) -> Remark:
    """A remark that changes no result."""
    return Remark("pass", f"Note: {text}")


def not_done(part: Part) -> Remark:
    """The remark for a part that still has the starter's placeholder."""
    return Remark("fail", f"Not done yet: {part.title}.", NOT_DONE, part.name)


def wrong(part: str, text: str, mistake: Variant | None, otherwise: str) -> Remark:
    """A failure, with the hint of a known mistake if the runs confirm one."""
    if not mistake:
        return Remark("fail", text, otherwise, part)
    return Remark("fail", f"{text} Hint: {mistake.message}", mistake.name, part)


@dataclass(frozen=True)
class Verdict:
    """All the remarks on one exercise."""

    remarks: list[Remark]

    @property
    def result(self) -> Result:
        """The worst of their results."""
        return min((remark.result for remark in self.remarks), key=WORST_FIRST.index)

    @property
    def parts(self) -> dict[str, Result]:
        """Those that were judged, each by the worst that is said of it."""
        found: dict[str, Result] = {}
        for remark in self.remarks:
            if remark.part:
                both = (remark.result, found.get(remark.part, "pass"))
                found[remark.part] = min(both, key=WORST_FIRST.index)
        return found

    @property
    def lines(self) -> list[str]:
        """Failures first, notes last. Students' text is made plain."""
        ordered = sorted(
            self.remarks,
            key=lambda r: (WORST_FIRST.index(r.result), r.text.startswith("Note")),
        )
        return list(dict.fromkeys(printable(r.text) for r in ordered if r.text))

    @property
    def mistakes(self) -> set[str]:
        """Their short names."""
        return {remark.mistake for remark in self.remarks if remark.mistake}


def printable(text: str) -> str:
    """The text without control characters."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


def listed(words: list[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
