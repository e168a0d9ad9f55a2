"""What the text of a script tells about its variables and its output."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from ..bridge.languages import Language
from ..bridge.syntax import assignments, octave_statements, without_comments
from ..probes.octave_blocks import blocks_of
from ..verify.printed import printed_numbers

CLOCKS = r"\b(toc|cputime|clock|etime|now|time|perf_counter)\b"
QUOTED = r"\"[^\"\n]*\"|(?<![\w)\]])'[^'\n]*'|(?<=\bf)'[^'\n]*'"
# The names that may stand in a value that is typed in, and in one that is only set up.
SPELLING = re.compile(
    r"np|numpy|math|(as)?array|float|int|dtype|dict|struct|(?i:true|false|none|pi|inf|nan)"
)
SET_UP = re.compile(rf"{SPELLING.pattern}|zeros|ones|eye|linspace|a?range|list|sqrt")


@dataclass
class ScriptText:
    """Facts about one script. They are plain data, so a recording can hold them."""

    last_lines: dict[str, int] = field(default_factory=dict)  # that set each variable
    counters: list[str] = field(default_factory=list)  # a loop is the last to set these
    searches: list[str] = field(default_factory=list)  # counters of loops with a break
    echoed: list[str] = field(default_factory=list)  # shown for want of a semicolon
    typed_in: list[str] = field(default_factory=list)  # only given literal values
    set_up: list[str] = field(default_factory=list)  # or arithmetic on such values
    numbers: list[float] = field(default_factory=list)  # in its code, without signs
    words: list[str] = field(default_factory=list)  # in its texts
    reads_a_clock: bool = False


class Write(NamedTuple):
    """One statement that sets a variable."""

    name: str
    line: int
    formula: str | None  # None for a loop
    has_a_break: bool = False


def read_script(text: str, language: Language) -> ScriptText:
    """Find the assignments, loops and constants of a script."""
    code = without_comments(text, language)
    found = ScriptText(
        numbers=sorted(
            {abs(n.value) for n in printed_numbers(code) if abs(n.value) < 1e308}
        ),
        words=sorted(words_in(" ".join(re.findall(QUOTED, code)))),
        reads_a_clock=bool(re.search(CLOCKS, code)),
    )
    by_name: dict[str, list[Write]] = {}
    writes = _in_octave(text) if language == "octave" else _in_python(text)
    for each in sorted(writes, key=lambda write: write.line):
        by_name.setdefault(each.name, []).append(each)
    for name, own in by_name.items():
        if own[-1].formula is None:
            (found.searches if own[-1].has_a_break else found.counters).append(name)
        found.last_lines[name] = own[-1].line
        formulas = [each.formula or "loop" for each in own]
        if all(_uses_only(SET_UP, formula) for formula in formulas):
            found.set_up.append(name)
        if all(_uses_only(SPELLING, f) and not _has_arithmetic(f) for f in formulas):
            found.typed_in.append(name)
    if language == "octave":
        found.echoed = sorted(
            {each.name for each in assignments(text, language) if each.echoed}
        )
    return found


def words_in(text: str) -> set[str]:
    """The words of a text in lower case, without its escapes and formats."""
    return set(
        re.findall(r"[^\W\d_]{2,}", re.sub(r"\\\w|%[-\d.]*\w", " ", text).lower())
    )


def _without_literals(formula: str) -> str:
    formula = re.sub(rf"{QUOTED}|\w+(?==)", "0", formula)
    return re.sub(r"(?i)(?<![\w.])[\d.]+(e[-+]?\d+)?[ij]?", "0", formula)


def _uses_only(names: re.Pattern[str], formula: str) -> bool:
    return all(
        map(names.fullmatch, re.findall(r"[^\W\d]\w*", _without_literals(formula)))
    )


def _has_arithmetic(formula: str) -> bool:
    return bool(
        re.search(r"[*/\\^@%]|[\w)\]]([-+]| [-+] )", _without_literals(formula))
    )


def _in_octave(text: str) -> Iterator[Write]:
    statements = octave_statements(text)
    for block in (inner for top in blocks_of(iter(statements)) for inner in top.walk()):
        tokens = block.head.tokens
        if block.word in ("for", "parfor") and len(tokens) > 2:
            counter = tokens[2] if tokens[1].text == "(" else tokens[1]
            yield Write(counter.text, counter.line, None, "break" in block.names)
    starts = {each.tokens[-1].end: each.tokens[0].start for each in statements}
    for each in assignments(text, "octave"):
        statement = text[starts[each.end] : each.end]
        yield Write(each.name, each.line, re.sub(r"^[\w.]+ *=", "", statement))


def _in_python(text: str) -> Iterator[Write]:
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.For):
                has_a_break = any(
                    isinstance(each, ast.Break) for each in ast.walk(node)
                )
                for name in _names_set(node.target):
                    yield Write(name, node.lineno, None, has_a_break)
            elif (
                isinstance(node, (ast.Assign, ast.AugAssign, ast.AnnAssign))
                and node.value
            ):
                for target in (
                    node.targets if isinstance(node, ast.Assign) else [node.target]
                ):
                    replaces = isinstance(
                        target, (ast.Name, ast.Tuple)
                    ) and not isinstance(node, ast.AugAssign)
                    formula = ast.unparse(node.value if replaces else node)
                    yield from (
                        Write(n, node.lineno, formula) for n in _names_set(target)
                    )


def _names_set(target: ast.AST) -> list[str]:
    match target:
        case ast.Name(id=name):
            return [name]
        case ast.Tuple(elts=parts) | ast.List(elts=parts):
            return [name for part in parts for name in _names_set(part)]
    return _names_set(target.value) if hasattr(target, "value") else []
