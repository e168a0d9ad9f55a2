"""The numbers and texts in the code. Its branches turn on them, so cases use them."""

import math
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from ..bridge.languages import Language
from ..bridge.syntax import without_comments

MOST_THRESHOLDS, MOST_OTHERS, MOST_TEXTS = 60, 16, 30
BESIDE = 1e-6  # how far a neighbour is from its constant, relatively

TERM = r"(?<![\w.])(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|pi|eps)(?!\w)"
PRODUCT = re.compile(rf"{TERM}(?: *(?:\*\*|[*/^]) *-?{TERM})*")
# A line on which a number may decide which way the code goes.
DECIDES = re.compile(
    r"[<>]|[=~!]=|\b(?:case|if|elif|elseif|while|min|max|minimum|maximum|clip|where|mod|rem"
    r"|ismember|isin|histc|histogram|digitize|searchsorted|lookup|interp1?)\b"
)
# A line that only gives a name to numbers, which another line may compare with.
NAMES_NUMBERS = re.compile(rf"\s*(\w+) *=(?:{TERM}|array|np\.|[-+*/^:,;()\[\]\s])+$")


@dataclass(frozen=True)
class Constants:
    """What the code of both sides mentions. The numbers have no sign."""

    thresholds: tuple[float, ...] = ()  # the numbers that it compares with
    others: tuple[float, ...] = ()
    texts: tuple[str, ...] = ()
    words: frozenset[str] = frozenset()

    def values_within(self, low: float, high: float, whole: bool) -> list[float]:
        """The constants in a range and their neighbours, the most telling first."""

        def inside(values: Iterable[float]) -> list[float]:
            kept = (v + 0.0 for v in values if low <= v <= high)
            return [v for v in kept if v.is_integer() or not whole]

        def beside(value: float) -> tuple[float, ...]:
            if whole:
                return math.ceil(value) - 1, math.floor(value) + 1
            step = abs(value) * BESIDE or (high - low) * BESIDE**2
            return value - step, value + step

        signed = [*self.thresholds, *(-c for c in self.thresholds)]
        exact = inside([*signed, 0, low, high])
        between = ((a + b) / 2 for a, b in pairwise(sorted(exact)))
        neighbours = (value for c in signed for value in beside(c))
        others = [*self.others, *(-c for c in self.others)]
        values = exact + inside(neighbours) + inside(between) + inside(others)
        return list(dict.fromkeys(values))


def find_constants(codes: Iterable[tuple[str, Language]]) -> Constants:
    """Read the constants from pieces of code, each with its language."""
    thresholds, others, texts, words = [], [], list[str](), set[str]()
    for text, language in codes:
        code = without_comments(text, language, or_texts=True)
        code = re.sub(r"\b(?:np|numpy|math)\.(?=pi\b)", "", code)
        code = re.sub(r"\.(?=[*/^])", "", code)
        words.update(re.findall(r"[^\W\d]\w*", code))
        deciding = [line for line in code.split("\n") if DECIDES.search(line)]
        compared = set(re.findall(r"\w+", " ".join(deciding)))
        for line in code.split("\n"):
            named = NAMES_NUMBERS.match(line[:500])
            defaults = line.lstrip().startswith("def ")
            if line in deciding or defaults or (named and named[1] in compared):
                thresholds += _numbers_in(line)
            else:
                others += _numbers_in(line)
        quoted = r"(?<![\w)\]}.'])'([^'\n]{1,20})'|\"([^\"\n]{1,20})\""
        texts += map("".join, re.findall(quoted, without_comments(text, language)))
    return Constants(
        tuple(dict.fromkeys(thresholds))[:MOST_THRESHOLDS],
        tuple(dict.fromkeys(c for c in others if c not in thresholds))[:MOST_OTHERS],
        tuple(dict.fromkeys(texts))[:MOST_TEXTS],
        frozenset(words),
    )


def _numbers_in(line: str) -> list[float]:
    """Each number, and the value of each product of numbers, such as pi / 2."""
    found = []
    for product in PRODUCT.findall(line):
        factors = re.sub(TERM, lambda term: repr(_value(term[0])), product)
        with suppress(
            ArithmeticError, NameError, TypeError, SyntaxError, RecursionError
        ):
            found.append(abs(eval(factors.replace("^", "**"), {})))
        found += map(_value, re.findall(TERM, product))
    return [number for number in found if math.isfinite(number)]


def _value(term: str) -> float:
    return {"pi": math.pi, "eps": sys.float_info.epsilon}.get(term) or float(term)
