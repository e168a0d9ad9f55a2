"""What a student is told about one exercise, part by part."""

from dataclasses import dataclass
from typing import Literal

from ..bridge.languages import Language
from ..coin.mistakes import Mistake

Result = Literal["pass", "fail", "inconclusive", "missing"]
Part = Literal["draw", "tosses", "ml", "map", "gradient", "ascent"]
PARTS: dict[Part, str] = {
    "draw": "the draw of theta_true",
    "tosses": "the tosses",
    "ml": "theta_ML",
    "map": "theta_MAP",
    "gradient": "f and f1",
    "ascent": "the ascent",
}
NOT_DONE, TOO_FEW = "not done yet", "too few experiments"
WORST_FIRST: tuple[Result, ...] = ("missing", "fail", "inconclusive", "pass")


@dataclass(frozen=True)
class Remark:
    """One thing to say. A note is a remark whose result is "pass" and has no part."""

    result: Result
    text: str = ""
    mistake: str = ""  # a short name, for counting over a class
    part: Part | None = None


def note(text: str) -> Remark:
    return Remark("pass", f"Note: {text}")


def not_done(part: Part) -> Remark:
    return Remark("fail", f"Not done yet: {PARTS[part]}.", NOT_DONE, part)


def more_needed(part: Part) -> Remark:
    text = f"There were too few experiments to judge {PARTS[part]}."
    return Remark("inconclusive", text, TOO_FEW, part)


def wrong(
    part: Part | None,
    text: str,
    mistake: Mistake | None,
    language: Language,
    otherwise: str = "wrong result",
) -> Remark:
    if not mistake:
        return Remark("fail", text, otherwise, part)
    hint = mistake.hint_in(language)
    return Remark("fail", f"{text} Hint: {hint}", mistake.name, part)


@dataclass(frozen=True)
class Verdict:
    remarks: list[Remark]

    @property
    def result(self) -> Result:
        return min((remark.result for remark in self.remarks), key=WORST_FIRST.index)

    @property
    def parts(self) -> dict[Part, Result]:
        """Those that were judged, each by the worst that is said of it."""
        ordered = sorted(self.remarks, key=lambda r: -WORST_FIRST.index(r.result))
        found = {remark.part: remark.result for remark in ordered}
        return {part: found[part] for part in PARTS if part in found}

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
        return {remark.mistake for remark in self.remarks if remark.mistake}


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)
