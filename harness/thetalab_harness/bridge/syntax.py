"""The statements of a source text: Octave's by Pygments' lexer, Python's by ast."""

import ast
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

from pygments.lexer import inherit
from pygments.lexers.matlab import OctaveLexer
from pygments.token import Comment, Keyword, Name, Operator, String, Text

from .sources import Language


class Lexer(OctaveLexer):
    """With the corners of the language that highlighting can afford to get wrong."""

    tokens: ClassVar[dict[str, list[Any]]] = {
        "root": [
            (r"[ \t]+|\n", Text),
            (r"\.\.\..*\n?", Comment),
            (r"(?<=[\w)\]}.'\"])'", Operator),
            (r"'(?:[^'\n]|'')*'|\"(?:[^\"\\\n]|\\.|\"\")*\"", String),
            (r"(?<=[\w)}]\.)[A-Za-z_]\w*", Name.Attribute),
            (r"(?:function|parfor|endparfor)\b", Keyword),
            (r"(?:get|set|static|events|methods|properties)\b", Name),
            inherit,
        ]
    }


class Token(NamedTuple):
    kind: Any  # one of Pygments'
    text: str
    start: int
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Statement(NamedTuple):
    tokens: tuple[Token, ...]
    silent: bool  # ended by a semicolon


class Assignment(NamedTuple):
    name: str
    line: int
    end: int  # of its statement, in the text
    echoed: bool = False  # Octave prints it, for want of a semicolon


def octave_tokens(text: str) -> Iterator[Token]:
    """All but the comments and the spaces."""
    line = 1
    for start, kind, word in Lexer().get_tokens_unprocessed(text):
        token = Token(kind, word, start, line)
        if token.kind not in Comment and word.strip(" \t"):
            yield token
        line += word.count("\n")


@lru_cache(maxsize=256)
def octave_statements(text: str) -> tuple[Statement, ...]:
    statements, tokens, depth = [], list[Token](), 0
    for token in octave_tokens(text + "\n"):
        if token.text in ("\n", ";", ",") and depth <= 0:
            statements.append(Statement(tuple(tokens), token.text == ";"))
            tokens, depth = [], 0
        elif token.text != "\n":
            depth += (token.text in ("(", "[", "{")) - (token.text in (")", "]", "}"))
            tokens.append(token)
    return tuple(statement for statement in statements if statement.tokens)


def assignments(text: str, language: Language) -> list[Assignment]:
    """Where each variable is set, in the order of the text."""
    found = _in_octave(text) if language == "octave" else _in_python(text)
    return sorted(found, key=lambda assignment: assignment.end)


def _in_octave(text: str) -> Iterator[Assignment]:
    for tokens, silent in octave_statements(text):
        words = [token.text for token in tokens]
        sign = next((k for k, w in enumerate(words) if w in ("=", "+=", "-=")), 0)
        if tokens[0].kind not in Keyword:
            for target in tokens[: sign if words[0] == "[" else min(sign, 1)]:
                if target.kind in Name:
                    yield Assignment(
                        target.text, target.line, tokens[-1].end, not silent
                    )


def _in_python(text: str) -> Iterator[Assignment]:
    lines = text.split("\n")
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.FunctionDef):  # Octave's handles are variables
            last = node.body[-1]
            yield Assignment(
                node.name, last.lineno, len("\n".join(lines[: last.end_lineno]))
            )
        if isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign)) and node.value:
            *before, row = lines[: node.end_lineno]
            end = len(
                "\n".join([*before, row.encode()[: node.end_col_offset].decode()])
            )
            for part in ast.walk(node):
                if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                    yield Assignment(part.id, part.lineno, end)


def with_values(text: str, language: Language, values: Mapping[str, str]) -> str:
    """Set each variable anew just after the text first does, on the same line."""
    first = {each.name: each.end for each in reversed(assignments(text, language))}
    if missing := [name for name in values if name not in first]:
        raise LookupError(f"it does not set the parameter {missing[0]}")
    for name in sorted(values, key=first.__getitem__, reverse=True):
        text = f"{text[: first[name]]}; {name} = {values[name]}{text[first[name] :]}"
    return text
