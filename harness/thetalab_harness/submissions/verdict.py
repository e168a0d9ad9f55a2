"""What a student is told about one file."""

from dataclasses import dataclass
from typing import Literal

from ..coin.mistakes import Mistake

Result = Literal["pass", "fail", "inconclusive", "missing"]


@dataclass(frozen=True)
class Remark:
    """One thing to say. A note is a remark whose result is "pass"."""

    result: Result
    text: str
    mistake: str = ""  # a short name, for counting over a class


def wrong(
    text: str, mistake: Mistake | None, otherwise: str = "wrong result"
) -> Remark:
    if mistake:
        return Remark("fail", f"{text} Hint: {mistake.hint}".strip(), mistake.name)
    return Remark("fail", text, otherwise)


@dataclass(frozen=True)
class Verdict:
    remarks: list[Remark]

    @property
    def result(self) -> Result:
        results = {remark.result for remark in self.remarks}
        worst_first: tuple[Result, ...] = ("missing", "fail", "inconclusive", "pass")
        return next(result for result in worst_first if result in results)

    @property
    def lines(self) -> list[str]:
        """Failures first. Students' text can hold anything, so it is made plain."""
        ordered = sorted(self.remarks, key=lambda remark: remark.result != self.result)
        return [printable(remark.text) for remark in ordered]

    @property
    def mistakes(self) -> set[str]:
        return {remark.mistake for remark in self.remarks if remark.mistake}


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)
