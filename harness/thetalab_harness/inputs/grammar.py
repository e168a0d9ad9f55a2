"""Read the INPUTs, such as `X[m,n] int 0..9`."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NoReturn

import numpy as np

from ..bridge.languages import Code
from ..errors import CannotRun

INTEGER_CLASSES = tuple(f"{sign}int{n}" for n in (8, 16, 32, 64) for sign in ("", "u"))
KINDS = ("int", "complex", "logical", "text", "single", "sparse", *INTEGER_CLASSES)
# The kinds within each group exclude each other.
EXCLUSIVE = (
    {"complex", "logical", "text", *INTEGER_CLASSES},
    {"single", "sparse", "text", *INTEGER_CLASSES},
    {"single", "logical"},
    {"int", "text"},
    {"sparse", "list"},
    {"sparse", "sorted"},
)
FORMS = ("row", "sorted", "list")
MOST_AXES, LARGEST_WHOLE, LARGEST_REAL = 6, 2**53, 1e300
LARGEST_SINGLE = 3e38
EXAMPLES = (
    "An INPUT looks like:  x   'x 0..3'   'k int 2..20'   'A[m,n]'   'v[n+1] row'   "
    "'units km|nm'   'tspan = [0, 1]'   'f = @(x) x.^2 = lambda x: x**2'"
)

NAME = r"[^\W\d]\w*"
NUMBER = r"[-+]?(?:(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:e[-+]?[0-9]+)?(?:\*pi)?|pi)"
RANGE = re.compile(rf"({NUMBER})\s*\.\.(?!\.)\s*({NUMBER})(?!\S)", re.IGNORECASE)
CHOICES = re.compile(r"[^\s|]+(?:\s*\|\s*[^\s|]+)+(?!\S)")
SIZE = re.compile(r"[^][,;]*")
TERM = re.compile(rf"[0-9]{{1,15}}(?!\w)|{NAME}")
# A lone =, and not one of ==, <=, >=, ~= and !=.
EQUALS = re.compile(r"(?<![=<>~!])=(?!=)")


@dataclass
class Input:
    """One INPUT: what an argument may be, or the range of a size."""

    text: str  # as it was typed
    name: str
    sizes: list[str] = field(default_factory=list)  # an expression for each axis
    words: set[str] = field(default_factory=set)  # of KINDS and FORMS
    ends: tuple[float, float] | None = None
    choices: list[Any] = field(default_factory=list)
    constant: Code | None = None  # with no Python, it is what Octave makes of it

    @cached_property
    def integer_class(self) -> str:
        """Such as uint8, or empty."""
        return next((word for word in self.words if word in INTEGER_CLASSES), "")

    @cached_property
    def is_whole(self) -> bool:
        """True if its numbers are all whole."""
        return "int" in self.words or bool(self.integer_class)

    @cached_property
    def range(self) -> tuple[float, float]:
        """The declared range, or else the usual one of its kind."""
        if self.ends:
            return self.ends
        if self.integer_class:
            limits = np.iinfo(self.integer_class)
            return max(limits.min, -LARGEST_WHOLE), min(limits.max, LARGEST_WHOLE)
        return (1, 6) if self.is_whole else (-10, 10)

    def refuse(self, reason: str, at: int | str = 0) -> NoReturn:
        column = (
            at if isinstance(at, int) else max(self.text.find(at, len(self.name)), 0)
        )
        raise CannotRun(f"{reason}\n  {self.text}\n  {' ' * column}^\n{EXAMPLES}")


def parse_input(text: str) -> Input:
    text = text.replace("\n", " ").strip()
    head = re.match(rf"({NAME})\s*", text)
    found = Input(text, head[1] if head else "")
    if not head:
        found.refuse("An INPUT starts with the argument's name.")
    at = head.end()
    if text.startswith("=", at):
        found.constant = _constant(found, at + 1)
        return found
    if text.startswith("[", at):
        at = _sizes(found, at)
    while at < len(text):
        at = at + 1 if text[at].isspace() else _option(found, at)
    _fit_together(found)
    return found


def _constant(found: Input, start: int) -> Code:
    text = found.text
    # An = in brackets or in a text is not the one between the languages.
    bare = re.sub(r"\"[^\"]*\"|(?<![\w)\]}.'])'[^']*'", lambda m: " " * len(m[0]), text)
    signs = [
        sign.start()
        for sign in EQUALS.finditer(bare, start)
        if sum(map(bare[: sign.start()].count, "([{"))
        == sum(map(bare[: sign.start()].count, ")]}"))
    ]
    cut = signs[0] if signs else len(text)
    octave, python = text[start:cut].strip(), text[cut + 1 :].strip()
    if not octave:
        found.refuse("An Octave expression must follow the =.", start)
    if not python and (signs or octave.startswith("@")):
        found.refuse("A function needs its Python too, after a second =.", len(text))
    try:
        compile(python or "0", "INPUT", "eval")
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        reason = getattr(error, "msg", error)
        found.refuse(f"This is not a Python expression: {reason}.", text.rindex(python))
    return Code(octave, python)


def _sizes(found: Input, at: int) -> int:
    text = found.text
    while text[at : at + 1] != "]":
        size = SIZE.match(text, at + 1)
        if not size or not _is_a_size(size[0]):
            found.refuse("A size is a sum or product of numbers and names.", at + 1)
        found.sizes.append(size[0])
        if text[(at := size.end()) : at + 1] not in (",", "]"):
            found.refuse("A , or a ] is expected here.", at)
        if len(found.sizes) > MOST_AXES:
            found.refuse(f"An array has at most {MOST_AXES} axes.", size.start())
    return at + 1


def _option(found: Input, at: int) -> int:
    text, ranged, listed = (
        found.text,
        RANGE.match(found.text, at),
        CHOICES.match(found.text, at),
    )
    if (ranged or listed) and (found.ends or found.choices):
        found.refuse("There is already a range or a choice.", at)
    if ranged:
        found.ends = low, high = _number(ranged[1]), _number(ranged[2])
        if not -LARGEST_REAL <= low <= high <= LARGEST_REAL:
            found.refuse("A range runs from low to high, within 1e300 of 0.", at)
        return ranged.end()
    if listed:
        found.choices = [_choice(word.strip()) for word in listed[0].split("|")]
        return listed.end()
    word = text[at:].split()[0]
    if word.lower() not in KINDS + FORMS:
        known = ", ".join(KINDS + FORMS)
        found.refuse(
            f"{word!r} is not a range such as 0..3, a choice, or one of: {known}.", at
        )
    found.words.add(word.lower())
    return at + len(word)


def _number(text: str) -> float:
    factor = text.lower().removesuffix("pi").removesuffix("*")
    return float(factor + "1" * (factor in "+-")) * (
        math.pi if factor != text.lower() else 1
    )


def _choice(word: str) -> Any:
    if word.lower() in ("true", "false"):
        return word.lower() == "true"
    if not re.fullmatch(rf"{NUMBER}|[-+]?inf|nan", word, re.IGNORECASE):
        return word.strip("'\"")
    number = _number(word)
    return int(number) if re.fullmatch(r"[-+]?[0-9]{1,15}", word) else number


def _fit_together(found: Input) -> None:
    words, (low, high) = found.words, found.range
    for group in EXCLUSIVE:
        if len(words & group) > 1:
            both = " and ".join(sorted(words & group)[:2])
            found.refuse(f"It cannot be both {both}.", len(found.name))
    if "sparse" in words and len(found.sizes) not in (1, 2):
        found.refuse("Only a vector or a matrix can be sparse.", "sparse")
    if kind := found.integer_class:
        limits, values = np.iinfo(kind), found.choices or [low, high]
        if not all(
            not isinstance(v, str) and limits.min <= v <= limits.max for v in values
        ):
            found.refuse(f"{kind} runs from {limits.min} to {limits.max}.", kind)
    if "single" in words and max(-low, high) > LARGEST_SINGLE:
        found.refuse("A single stays within 3e38 of 0.", "..")
    if "row" in words and len(found.sizes) != 1:
        found.refuse("Only a vector, such as v[n], can be a row.", "row")
    for word in words & {"list", "sorted"} if not found.sizes else ():
        found.refuse(f"{word!r} is for an array, such as v[n].", word)
    texts = "text" in words or any(isinstance(each, str) for each in found.choices)
    if texts and words & {"single", "sparse"}:
        found.refuse("A text cannot be single or sparse.", len(found.name))
    if texts and len(found.sizes) > 1:
        found.refuse("Texts come singly or in a vector.", "[")
    if (
        found.is_whole
        and not -LARGEST_WHOLE <= math.ceil(low) <= math.floor(high) <= LARGEST_WHOLE
    ):
        found.refuse("The range must hold a whole number, and stay within 2^53.", "..")


def names_in_sizes(inputs: Sequence[Input]) -> list[str]:
    sizes = " ".join(size for each in inputs for size in each.sizes)
    return list(dict.fromkeys(re.findall(NAME, sizes)))


def _is_a_size(text: str) -> bool:
    shape = TERM.sub("x", text[:200]).replace(" ", "")
    while shape != (shorter := re.sub(r"x[-+*]x|\(x\)", "x", shape)):
        shape = shorter
    return shape == "x" and len(text) < 200 and not re.search(r"\w\s+\w", text)


def length(size: str, values: Mapping[str, int]) -> int:
    """The value of an expression for a size."""
    if size in values:
        return values[size]
    return _value(
        TERM.sub(lambda m: f"({values[m[0]] if m[0] in values else int(m[0])})", size)
    )


@lru_cache(maxsize=1000)
def _value(arithmetic: str) -> int:
    """Of whole numbers, brackets, +, - and *, as _is_a_size has made sure."""
    return eval(arithmetic)
