"""Octave code as nested blocks, and an editor that keeps each statement on its line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pygments.token import Keyword, Name, String

from ..bridge.syntax import OPENERS, Statement, Token

LOOPS = ("for", "parfor", "while", "do")
ASSIGNING = ("=", "+=", "-=", "*=", "/=", "^=", "++")


@dataclass
class Block:
    """A statement, with those inside it if it opens a block."""

    head: Statement
    body: list[Block] = field(default_factory=list)
    tail: Statement | None = None

    @property
    def word(self) -> str:
        return self.head.tokens[0].text

    def walk(self) -> Iterator[Block]:
        yield self
        for block in self.body:
            yield from block.walk()

    @property
    def names(self) -> list[str]:
        tokens = (token for block in self.walk() for token in block.head.tokens)
        return [
            token.text
            for token in tokens
            if token.kind in Name or token.kind in Keyword
        ]


def blocks_of(
    statements: Iterator[Statement], outer: Block | None = None
) -> list[Block]:
    """The statements as blocks, up to the `end` of the outer one."""
    blocks = []
    for statement in statements:
        block = Block(statement)
        keyword = statement.tokens[0].kind in Keyword
        if keyword and block.word.startswith(("end", "until")) and outer:
            outer.tail = statement
            break
        if keyword and block.word in OPENERS:
            block.body = blocks_of(statements, block)
        blocks.append(block)
    return blocks


def is_command(tokens: Sequence[Token]) -> bool:
    """True for a statement such as `hold on`, whose words are texts."""
    return (
        len(tokens) > 1
        and tokens[0].kind in Name
        and tokens[1].start > tokens[0].end
        and (
            tokens[1].kind in Name
            or tokens[1].kind in String
            or (
                tokens[1].text == "-"
                and len(tokens) > 2
                and tokens[2].start == tokens[1].end
            )
        )
    )


class OctaveEditor:
    """Collects changes to a text, and then makes them all at once."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.edits: list[tuple[int, int, str]] = []  # start, end and the new text

    def edited(self) -> str:
        """The new text. Edits at one place keep the order in which they were made."""
        pieces, at = [], 0
        for start, end, new in sorted(self.edits, key=lambda edit: edit[:2]):
            pieces += [self.text[at:start], new]
            at = max(at, end)
        return "".join([*pieces, self.text[at:]])

    def insert(self, at: int, text: str) -> None:
        """Add text at this position of the original."""
        self.edits.append((at, at, text))

    def insert_after(self, statement: Statement, text: str) -> None:
        """Add statements after one. Its own semicolon then follows ours, harmlessly."""
        if text:
            is_keyword = statement.tokens[0].kind in Keyword
            mark = ";" if statement.silent or is_keyword else ","
            self.insert(statement.tokens[-1].end, f"{mark} {text.strip().rstrip(';')};")

    def source_of(self, block: Block) -> str:
        """The original text of a block."""
        last = (block.tail or block.head).tokens[-1]
        return self.text[block.head.tokens[0].start : last.end]

    def targets(self, block: Block) -> list[str]:
        """What a statement assigns to, such as `x` and `s.a(k)`."""
        tokens, depth, parts = block.head.tokens, 0, [list[Token]()]
        if tokens[0].kind in Keyword:
            return []
        listed = tokens[0].text == "["
        for token in tokens:
            if depth == 0 and token.text in ASSIGNING:
                texts = (self.text[p[0].start : p[-1].end] for p in parts if p)
                return [
                    text for text in texts if text[0].isalpha() and "\n" not in text
                ]
            opens, closes = token.text in ("(", "[", "{"), token.text in (")", "]", "}")
            depth += opens - closes
            if (listed and depth == opens and token.text in ("[", "]")) or (
                listed and depth == 1 and token.text == ","
            ):
                parts.append([])
            elif (
                listed
                and depth == 1
                and token.kind in Name
                and parts[-1]
                and parts[-1][-1].text != "."
            ):
                parts.append([token])
            else:
                parts[-1].append(token)
        return []
