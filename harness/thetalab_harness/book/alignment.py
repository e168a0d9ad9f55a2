"""Which statement of one language answers to which of the other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product, zip_longest

from ..bridge.languages import LANGUAGES, Language
from ..bridge.syntax import BRACKETS, without_comments

STEP = 3  # the most statements that one language shows before the other's turn
MOST_PAIRS = (
    1_000_000  # of statements to weigh; longer texts stand side by side as they are
)
OPENING = ("if", "elseif", "else", "for", "while", "try", "catch")

# Octave's word for each of Python's.
SAME = {
    "def": "function",
    "elif": "elseif",
    "except": "catch",
    "raise": "error",
    "print": "disp",
    "fprintf": "disp",
    "where": "merge",
    "count_nonzero": "nnz",
}


@dataclass(frozen=True)
class Statement:
    """With the lines that continue it. A line of comment or help is one too."""

    lines: range
    words: tuple[str, ...]
    is_prose: bool
    after_blank: bool
    is_last: bool  # the `end` of an Octave function

    def likeness(self, other: Statement) -> float:
        """Above 0 if the two may share a row."""
        if self.is_prose != other.is_prose:
            return 0
        own, theirs = set(self.words), set(other.words)
        shared = 2 * len(own & theirs) / max(len(own) + len(theirs), 1)
        return shared + (self.words[:1] == other.words[:1]) / 2 - 0.1


@dataclass(frozen=True)
class Row:
    lines: dict[Language, range]  # empty where a language has no such statement
    is_prose: bool
    after_blank: bool
    opens_block: bool


def rows(texts: dict[Language, str]) -> list[Row]:
    """Every line that is not blank, in order, and like statements together."""
    handles = set(re.findall(r"(\w+) = @\(", texts["octave"]))
    octave, python = (list(_statements(texts[s], s, handles)) for s in LANGUAGES)
    found: list[Row] = []
    for pair in _pairs(octave, python):
        present = [statement for statement in pair if statement]
        lines = {
            side: statement.lines if statement else range(0)
            for side, statement in zip(LANGUAGES, pair, strict=True)
        }
        # Where Python's help has a blank line, Octave's has a row with a bare %.
        bare = bool(found) and found[-1].is_prose and not found[-1].lines["python"]
        gap = any(statement.after_blank for statement in present[: 1 if bare else 2])
        opens = any(word in OPENING for word in present[0].words[:1])
        found.append(Row(lines, present[0].is_prose, gap, opens))
    return found


def paired_lines(
    left: tuple[str, Language], right: tuple[str, Language]
) -> list[tuple[range, range]]:
    """The lines of each row, for any two texts with their languages."""
    statements = [list(_statements(*side, handles=set())) for side in (left, right)]
    is_affordable = len(statements[0]) * len(statements[1]) <= MOST_PAIRS
    pairs = _pairs(*statements) if is_affordable else zip_longest(*statements)
    return [(a.lines if a else range(0), b.lines if b else range(0)) for a, b in pairs]


def steps(all_rows: list[Row]) -> list[list[Row]]:
    """Where there is room for one column only, the languages take turns at these."""
    found: list[list[Row]] = []
    for row in all_rows:
        step = found[-1] if found else []
        full = len(step) >= STEP and not (row.is_prose or step[-1].opens_block)
        full = full and all(row.lines.values())
        if step and step[0].is_prose == row.is_prose and not (row.after_blank or full):
            step.append(row)
        else:
            found.append([row])
    return found


def _statements(
    text: str, language: Language, handles: set[str]
) -> Iterator[Statement]:
    lines = text.split("\n")
    code = without_comments(text, language, or_texts=True).split("\n")
    start, depth = 0, 0
    for k, line in enumerate(lines):
        depth += sum(BRACKETS.get(sign, 0) for sign in code[k])
        if k + 1 < len(lines) and (depth > 0 or _goes_on(line, lines[k + 1], handles)):
            continue
        if whole := "\n".join(lines[start : k + 1]).strip():
            words = re.findall(r"\w+", re.sub(r"\bnp\.|\\n", "", whole))
            yield Statement(
                range(start, k + 1),
                tuple(SAME.get(word, word).lower().rstrip("_") for word in words),
                is_prose=not code[start].strip(),
                is_last=line == "end",
                after_blank=start > 0 and not lines[start - 1].strip(),
            )
        start, depth = k + 1, 0


def _goes_on(line: str, following: str, handles: set[str]) -> bool:
    """Python needs a `def` and a `return` for one line of `f = @(x) ...`."""
    if (header := re.match(r" *def (\w+)", line)) and header[1] in handles:
        return following.lstrip().startswith("return ")
    opens = line.lstrip().startswith(("@", ">>>"))  # a decorator, or an example
    return opens or line.endswith((" ...", "\\")) or following.strip() == '"""'


def _pairs(
    left: list[Statement], right: list[Statement]
) -> Iterator[tuple[Statement | None, Statement | None]]:
    """The pairing that keeps both orders and has the most likeness in all."""
    best = [[0.0] * (len(right) + 1) for _ in range(len(left) + 1)]
    for i, j in product(reversed(range(len(left))), reversed(range(len(right)))):
        together = left[i].likeness(right[j]) + best[i + 1][j + 1]
        best[i][j] = max(together, best[i + 1][j], best[i][j + 1])
    i = j = 0
    while i < len(left) or j < len(right):
        likeness = left[i].likeness(right[j]) if left[i:] and right[j:] else 0
        # Of two that stand alone, help comes before code, and `return` before `end`.
        right_first = (
            right[j:]
            and best[i][j] == best[i][j + 1]
            and (
                right[j].is_prose
                or (left[i:] and left[i].is_last and not right[j].after_blank)
            )
        )
        if likeness > 0 and best[i][j] == likeness + best[i + 1][j + 1]:
            yield left[i], right[j]
            i, j = i + 1, j + 1
        elif left[i:] and best[i][j] == best[i + 1][j] and not right_first:
            yield left[i], None
            i += 1
        else:
            yield None, right[j]
            j += 1
