"""The statements of a source text: Octave's by Pygments' lexer, Python's by ast."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

from pygments.lexer import inherit
from pygments.lexers.matlab import OctaveLexer
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Literal, Name, Operator, String, Text

from .calls import Script
from .languages import Language

BRACKETS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
OPENERS = ["function", "if", "for", "parfor", "while", "switch", "try", "do"]
OPENERS += ["unwind_protect"]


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


class OctaveFunction(NamedTuple):
    name: str
    inputs: list[str]
    outputs: list[str]
    start: int  # these four are places in the text
    body: int
    body_end: int
    end: int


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


def without_comments(text: str, language: Language, or_texts: bool = False) -> str:
    """With spaces in their place."""
    lexer = Lexer() if language == "octave" else PythonLexer()
    tokens: Any = lexer.get_tokens_unprocessed(text)
    return "".join(
        blank(word) if kind in Comment or (or_texts and kind in String) else word
        for _, kind, word in tokens
    )


def blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


@lru_cache(maxsize=1024)
def names_in(text: str, language: Language) -> tuple[str, ...]:
    code = without_comments(text, language, or_texts=True)
    return tuple(dict.fromkeys(re.findall(r"[^\W\d]\w*", code)))


@lru_cache(maxsize=256)
def octave_statements(text: str) -> tuple[Statement, ...]:
    statements, tokens, depth = [], list[Token](), 0
    for token in octave_tokens(text + "\n"):
        if token.text in ("\n", ";", ",") and depth <= 0:
            statements.append(Statement(tuple(tokens), token.text == ";"))
            tokens, depth = [], 0
        elif token.text != "\n":
            if tokens and depth <= 0 and _starts_anew(tokens, token):
                statements.append(Statement(tuple(tokens), False))
                tokens = []
            depth += BRACKETS.get(token.text, 0)
            tokens.append(token)
    return tuple(statement for statement in statements if statement.tokens)


def _starts_anew(tokens: list[Token], token: Token) -> bool:
    """As in `if (a) b = 1; else b = 2 end`, which needs no commas."""
    first, last = tokens[0], tokens[-1]
    if token.kind in Keyword or first.kind not in Keyword:
        return token.kind in Keyword
    if first.text not in ("if", "elseif", "while", "for", "parfor", "case", "switch"):
        return first.text not in ("function", "until", "global", "persistent", "catch")
    ended = (
        last.kind in Name or last.kind in Literal or last.text in (")", "]", "}", "'")
    )
    return ended and (token.kind in Name or token.text == "[")


def octave_functions(text: str) -> list[OctaveFunction]:
    """The outermost ones. Either all have an `end`, or each runs up to the next."""
    statements = octave_statements(text)
    headers = [s.tokens for s in statements if s.tokens[0].text == "function"]
    spans, blocks = [], list[tuple[Token, ...]]()
    for tokens, _ in statements:
        depth = 0
        for token in tokens:
            depth += BRACKETS.get(token.text, 0)
            if depth or token.kind not in Keyword:  # in brackets, `end` is an index
                continue
            if token.text in OPENERS:
                blocks.append(tokens)
            elif token.text.startswith(("end", "until")) and blocks:
                opener = blocks.pop()
                if opener in headers and not blocks:
                    spans.append((opener, token.start, token.end))
    if blocks:
        ends = [header[0].start for header in headers[1:]] + [len(text)]
        spans = list(zip(headers, ends, ends, strict=False))
    return [_function(*span) for span in spans if len(span[0]) > 1]


def _function(header: tuple[Token, ...], body_end: int, end: int) -> OctaveFunction:
    words = [token.text for token in header]
    opening = words.index("(") if "(" in words else len(words)
    name = min(words.index("=") + 1, len(words) - 1) if "=" in words[:opening] else 1
    last = opening + words[opening:].index(")") if ")" in words[opening:] else name
    inputs = [words[k] for k in range(opening + 1, last) if words[k - 1] in "(,"]
    outputs = [word for word in words[1:name] if word.isidentifier()]
    start, body = header[0].start, header[last].end
    return OctaveFunction(words[name], inputs, outputs, start, body, body_end, end)


@lru_cache(maxsize=256)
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


def with_parameters(text: str, language: Language, script: Script) -> str:
    """Set each parameter anew just after the text first does, on the same line."""
    first = {each.name: each.end for each in reversed(assignments(text, language))}
    if missing := [name for name in script.parameters if name not in first]:
        raise LookupError(f"it does not set the parameter {missing[0]}")
    for name in sorted(script.parameters, key=first.__getitem__, reverse=True):
        value, end = script.parameters[name], first[name]
        new = name if value is None else repr(value).replace("inf", "1e999")
        text = f"{text[:end]}; {name} = {new}; initial_{name} = {name}{text[end:]}"
    return text
