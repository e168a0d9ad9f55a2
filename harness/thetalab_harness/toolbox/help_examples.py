"""Find the lines of code in the help text of a function.

Help is mostly prose, and prose must never be run. So only assignments and calls of the
toolbox's own functions are taken, and loops around those.
"""

import ast
import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from ..bridge.syntax import BRACKETS, without_comments

STARTS_AN_EXAMPLE = re.compile(
    r"(?i)^\W*(?:for |an? |usage )?(?:examples?|demo)\b[^:=(]*:?|^@example"
)
ENDS_AN_EXAMPLE = re.compile(
    r"(?i)^\W*(?:outputs?|returns?|results?|see ?also|notes?|references?|authors?)\b"
    r" *(?::|$|[^=(\s])|^@end example"
)
ASSIGNMENT = re.compile(
    r"(?:\[[^]]*\]|\w[\w.]*(?:[({][^=]*[)}][\w.]*)?) *(?:=(?!=)|\.\.\.$)"
)
MOST_LINES = 60  # in one statement


def example_lines(help_text: str) -> Iterator[tuple[str, bool]]:
    """Each line without its prompt, and whether it belongs to an example."""
    is_example = False
    for line in map(str.strip, help_text.split("\n")):
        if heading := STARTS_AN_EXAMPLE.match(line):
            is_example, line = True, line[heading.end() :].strip()
        elif ENDS_AN_EXAMPLE.match(line):
            is_example = False
        code = re.sub(r"^(?:>>|octave:?\d*>) *", "", line)
        yield code, is_example or code != line


def octave_help(text: str) -> str:
    """The comments of a file that fill whole lines, without their markup."""
    lines, in_block = [], False
    for line in map(str.strip, text.split("\n")):
        if line in ("%{", "#{", "%}", "#}"):
            in_block = line[1] == "{"
        elif in_block or (line.startswith(("%", "#")) and not line.startswith("%!")):
            lines.append(line.lstrip("%#"))
        elif line:
            lines.append("Notes:")  # code ends an example
    plain = re.sub(r"@(?:var|code)\{([^}]*)\}", r"\1", "\n".join(lines))
    return re.sub(r"@result\{\}.*|@(?=[@{}])", "", plain)


def octave_examples(text: str, name: str, functions: Collection[str]) -> list[str]:
    """The statements of the examples in the help of the function with this name."""
    statements, pending = [], list[str]()
    for line, is_example in example_lines(octave_help(text)):
        starts = ASSIGNMENT.match(line) or re.match(r"(?:for \(?\w+ *=|if \()", line)
        # The call may stand within another, as in plot(x, f(x)).
        called = (
            re.findall(r"([\w.]+) *\(", line) if re.match(r"[\w.]+ *\(", line) else []
        )
        if is_example and (pending or starts or any(f in functions for f in called)):
            pending.append(line)
            if _is_whole_statement("\n".join(pending)) or len(pending) > MOST_LINES:
                statements.append("\n".join(pending))
                pending = []
        elif call := _call_within(line, name):
            statements.append(call)
    return statements


def _is_whole_statement(text: str) -> bool:
    code = without_comments(text, "octave", or_texts=True)
    is_open = sum(BRACKETS.get(sign, 0) for sign in code) > 0 or text.endswith("...")
    blocks = len(re.findall(r"(?m)(?:^|[,;]) *(?:for|if|while)\b", code))
    ends = len(re.findall(r"(?m)(?:^|[,;]) *end(?:for|if|while)? *(?:[,;]|$)", code))
    return not is_open and ends >= blocks


def _call_within(line: str, name: str) -> str:
    """A call on literal values within a sentence, as in "so mean3([1 2]) is 1.5"."""
    literals = r"(?:[-+*/^:;,.\d\s\[\]{}]|e[-+\d]|pi|true|false|'[^']*')*"
    found = re.search(rf"\b{re.escape(name)} *\({literals}\)", line, re.IGNORECASE)
    return name + found[0][len(name) :] if found else ""


def python_examples(docstring: str, functions: Collection[str]) -> list[str]:
    """The statements of the examples in a docstring that has no doctest."""
    lines = [
        line for line, is_example in example_lines(docstring) if is_example and line
    ]
    statements, start = [], 0
    while start < len(lines):
        end = start + 1
        for length in range(1, min(MOST_LINES, len(lines) - start) + 1):
            with suppress(SyntaxError, ValueError):
                code = "\n".join(lines[start : start + length])
                if all(_is_safe(node, functions) for node in ast.parse(code).body):
                    statements.append(code)
                end = start + length
                break
        start = end
    return statements


def _is_safe(statement: ast.stmt, functions: Collection[str]) -> bool:
    match statement:
        case ast.Expr(value=ast.Call() as call):
            return ast.unparse(call.func).rpartition(".")[2] in {*functions, "print"}
    return isinstance(statement, (ast.Assign, ast.Import, ast.ImportFrom))
