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
MOST_MULTIPLES = 10  # of each modulus
BESIDE = 1e-6  # how far a neighbour is from its constant, relatively

TERM = r"(?<![\w.])(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|pi|eps)(?!\w)"
PRODUCT = re.compile(rf"{TERM}(?: *(?:\*\*|[*/^]) *-?{TERM})*")
# A line on which a number may decide which way the code goes.
DECIDES = re.compile(
    r"[<>]|[=~!]=|\b(?:case|if|elif|elseif|while|min|max|minimum|maximum|clip|where|mod|rem"
    r"|ismember|isin|histc|histogram|digitize|searchsorted|lookup|interp1?)\b"
)
MODULUS = re.compile(rf"(?:% *|\b(?:f?mod|rem) *\(.*?, *)({PRODUCT.pattern})")
# A line that only gives a name to numbers, which another line may compare with.
NAMES_NUMBERS = re.compile(rf"\s*(\w+) *=(?:{TERM}|array|np\.|[-+*/^:,;()\[\]\s])+$")


@dataclass(frozen=True)
class Constants:
    """What the code of both sides mentions. The numbers have no sign."""

    thresholds: tuple[float, ...] = ()  # the numbers that it compares with
    others: tuple[float, ...] = ()
    texts: tuple[str, ...] = ()
    words: frozenset[str] = frozenset()
    moduli: tuple[float, ...] = ()  # the numbers by which it divides for a remainder

    def exact_values(self, low: float, high: float, whole: bool) -> list[float]:
        """The values in a range at which a test in the code may just turn."""
        values = [*self.thresholds, *(-c for c in self.thresholds)]
        for modulus in self.moduli:
            if max(-low, high) < modulus * 2**53:
                first, last = math.ceil(low / modulus), math.floor(high / modulus)
                counts = range(first, last + 1)
                values += [
                    modulus * k for k in counts[:: len(counts) // MOST_MULTIPLES + 1]
                ]
        return _inside([*values, 0, low, high], low, high, whole)

    def values_within(self, low: float, high: float, whole: bool) -> list[float]:
        """The constants in a range and their neighbours, the most telling first."""

        def beside(value: float) -> tuple[float, ...]:
            if whole:
                return math.ceil(value) - 1, math.floor(value) + 1
            step = abs(value) * BESIDE or (high - low) * BESIDE**2
            return value - step, value + step

        signed = [*self.thresholds, *(-c for c in self.thresholds)]
        exact = self.exact_values(low, high, whole)
        between = ((a + b) / 2 for a, b in pairwise(sorted(exact)))
        neighbours = (value for c in signed for value in beside(c))
        others = [*self.others, *(-c for c in self.others)]
        return _inside([*exact, *neighbours, *between, *others], low, high, whole)


def _inside(
    values: Iterable[float], low: float, high: float, whole: bool
) -> list[float]:
    kept = (value + 0.0 for value in values if low <= value <= high)
    return list(dict.fromkeys(v for v in kept if v.is_integer() or not whole))


def find_constants(codes: Iterable[tuple[str, Language]]) -> Constants:
    """Read the constants from pieces of code, each with its language."""
    thresholds, others, texts, words = [], [], list[str](), set[str]()
    moduli: list[float] = []
    for text, language in codes:
        code = without_comments(text, language, or_texts=True)
        code = re.sub(r"\b(?:np|numpy|math)\.(?=pi\b)", "", code)
        code = re.sub(r"\.(?=[*/^])", "", code)
        words.update(re.findall(r"[^\W\d]\w*", code))
        moduli += [n for found in MODULUS.findall(code) for n in _numbers_in(found)[:1]]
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
        tuple(sorted(set(moduli) - {0}, reverse=True))[:4],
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
