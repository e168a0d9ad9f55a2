"""Make Octave code report its values, by adding statements to its own lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from pygments.token import Keyword, Name, String

from ..bridge.syntax import (
    OPENERS,
    OctaveFunction,
    Statement,
    Token,
    blank,
    octave_functions,
    octave_statements,
    octave_tokens,
)
from .sites import MOST_VARIABLES, ROLES, Program, Site

GLOBALS = "global lab_muted lab_left;"
LOOPS = ("for", "parfor", "while", "do")
ASSIGNING = ("=", "+=", "-=", "*=", "/=", "^=", "++")
TICK = " lab_left -= 1; if lab_left < 0, lab_stop(); end;"


@dataclass
class Block:
    """A statement, with those inside it if it opens a block."""

    head: Statement
    body: list["Block"] = field(default_factory=list)
    tail: Statement | None = None

    @property
    def word(self) -> str:
        return self.head.tokens[0].text

    def walk(self) -> Iterator["Block"]:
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


def _blocks(statements: Iterator[Statement], outer: Block | None = None) -> list[Block]:
    blocks = []
    for statement in statements:
        block = Block(statement)
        keyword = statement.tokens[0].kind in Keyword
        if keyword and block.word.startswith(("end", "until")) and outer:
            outer.tail = statement
            break
        if keyword and block.word in OPENERS:
            block.body = _blocks(statements, block)
        blocks.append(block)
    return blocks


def mentions(text: str) -> dict[str, list[str]]:
    """What each function of this text names, those in handles too."""
    found = {}
    for tokens, _ in octave_statements(text):
        if [token.text for token in tokens[1:3]] == ["=", "@"]:
            found[tokens[0].text] = [token.text for token in tokens[3:]]
    for each in octave_functions(text):
        found[each.name] = [
            t.text for t in octave_tokens(text[each.body : each.body_end])
        ]
    return found


class Prober:
    def __init__(self, text: str, program: Program, ascent: str, traced: bool) -> None:
        """If not `traced`, it only takes out the seeds, and keeps count of the work."""
        self.text, self.program, self.ascent, self.traced = (
            text,
            program,
            ascent,
            traced,
        )
        self.edits: list[tuple[int, int, str]] = []
        self.leaving: list[str] = []  # what a `return` must say first

    def probed(self) -> str:
        statements, functions = (
            octave_statements(self.text),
            octave_functions(self.text),
        )

        def within(start: int, end: int) -> list[Statement]:
            return [s for s in statements if start <= s.tokens[0].start < end]

        inner = {s for each in functions for s in within(each.start, each.end)}
        if script := [statement for statement in statements if statement not in inner]:
            self._insert(script[0].tokens[0].start, f"{GLOBALS} ")
            self._body(_blocks(iter(script)), self.traced)
        for each in functions:
            self._function(each, _blocks(iter(within(each.body, each.body_end))))
        for token in octave_tokens(self.text):
            if (
                token.text == "roots"
                and token.kind is not Name.Attribute
                and token.text not in self.program.mentions
            ):
                self.edits.append((token.start, token.end, "lab_roots"))

        # Edits at one place keep the order in which they were made.
        pieces, at = [], 0
        for start, end, new in sorted(self.edits, key=lambda edit: edit[:2]):
            pieces += [self.text[at:start], new]
            at = max(at, end)
        return "".join([*pieces, self.text[at:]])

    def _insert(self, at: int, text: str) -> None:
        self.edits.append((at, at, text))

    def _after(self, statement: Statement, text: str) -> None:
        """Its own semicolon, or lack of one, comes after ours and does no harm."""
        first = statement.tokens[0]
        mark = ";" if statement.silent or first.kind in Keyword else ","
        self._insert(
            statement.tokens[-1].end, f"{mark} {text.strip().rstrip(';')};" * bool(text)
        )

    def _source(self, block: Block) -> str:
        last = (block.tail or block.head).tokens[-1]
        return self.text[block.head.tokens[0].start : last.end]

    def _notes(self, targets: Sequence[str], site: Site, safely: bool) -> str:
        """The first stands for the statement, even if there is nothing to report."""
        statement = self.program.add(site)
        calls = [f"lab_note({statement});"] * (safely or not targets)
        for target in targets:
            number = self.program.add(site._replace(name=target, statement=statement))
            code = re.sub(r"\bend\s*\+\s*1\b", "end", target)
            code = re.sub(r"(?<![.\w])roots\b", "lab_roots", code)
            call = f"lab_note({number}, {code});"
            calls.append(
                f"try, {call} catch, end;"
                if safely or not target.isidentifier()
                else call
            )
        return f" if ~lab_muted, {' '.join(calls)} end;"

    def _function(self, function: OctaveFunction, body: list[Block]) -> None:
        text = self.text[function.start : function.end]
        self.program.consider(function.name, text)
        entry, self.leaving = f"; {GLOBALS}", []
        if self.traced:
            site = self.program.add(Site("function", function.name))
            entry += f" if ~lab_muted, lab_enter({site}); end;"
            roles = ROLES if function.name == self.ascent else ()
            for name, role in zip_longest(function.inputs, roles, fillvalue=None):
                if name and name.isidentifier():
                    entry += self._notes([name], Site("value", role=role or ""), True)
            self.leaving = [
                self._notes(function.outputs, Site("value"), True) + _leave(site)
            ]
        self._insert(function.body, entry)
        self._body(body, self.traced)
        if body and self.leaving:
            last = body[-1].tail or body[-1].head
            self._after(last, self.leaving[0])
        self.leaving = []

    def _body(self, blocks: Sequence[Block], traced: bool) -> None:
        for block in blocks:
            if block.head.tokens[0].kind not in Keyword:
                self._simple(block, traced)
            elif block.word == "return":
                self._insert(
                    block.head.tokens[0].start, " ".join(reversed(self.leaving)) + " "
                )
            elif block.tail:
                self._compound(block, block.tail, traced)

    def _simple(self, block: Block, traced: bool) -> None:
        tokens = block.head.tokens
        if _seeds_or_loads(tokens):
            self.edits.append(
                (tokens[0].start, tokens[-1].end, "1;" + blank(self._source(block)))
            )
        elif block.word in ("clear", "clearvars"):
            self._after(block.head, GLOBALS)
        elif traced and not _is_command(tokens):
            self._after(
                block.head,
                self._notes(
                    self._targets(block), Site("value", text=self._source(block)), False
                ),
            )

    def _compound(self, block: Block, tail: Statement, traced: bool) -> None:
        names, text, site = block.names, self._source(block), 0
        nested = any(inner.word in LOOPS for inner in list(block.walk())[1:])
        if block.word not in LOOPS:
            inside = traced and (
                self.program.draws(names)
                or (block.word != "if" and block.word != "switch")
            )
            self._body(block.body, inside)
        elif traced and self.program.is_traced(names, text, nested):
            site = self.program.add(Site("loop"))
            start = f"{TICK} if ~lab_muted, lab_pass({site}); end;"
            if self.program.draws(names) and self.program.solves(names):
                start += f" if lab_muted == {site} && lab_cut(), break; end;"
            if counter := self._counter(block):
                start += self._notes([counter], Site("value", text="for"), False)
            self._after(block.head, start)
            self.leaving.append(_leave(site))
            self._body(block.body, True)
            self._after(tail, self.leaving.pop())
        else:
            self._after(block.head, TICK)
            self._body(block.body, False)
        if traced:
            self._after(
                tail,
                self._notes(
                    self._assigned(block), Site("value", text=text, loop=site), True
                ),
            )

    def _counter(self, block: Block) -> str:
        names = [t.text for t in block.head.tokens[1:3] if t.kind in Name]
        return names[0] if names and block.word in ("for", "parfor") else ""

    def _assigned(self, block: Block) -> list[str]:
        """What a loop fills is reported whole, and one fixed element of it as such."""
        counters = {self._counter(inner) for inner in block.walk()}
        found = []
        for target in (t for inner in block.walk() for t in self._targets(inner)):
            whole, *index = re.findall(r"[\w.]+", target)
            moving = block.word in LOOPS and (counters & set(index) or "end" in index)
            found += [whole] * (block.word in LOOPS) + [target] * (not moving)
        return list(dict.fromkeys(found))[:MOST_VARIABLES]

    def _targets(self, block: Block) -> list[str]:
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


def _leave(site: int) -> str:
    return f" if ~lab_muted || lab_muted == {site}, lab_leave({site}); end;"


def _is_command(tokens: Sequence[Token]) -> bool:
    """Such as `hold on`, whose words are texts."""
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


def _seeds_or_loads(tokens: Sequence[Token]) -> bool:
    """A package is loaded when one of its functions turns out to be needed."""
    words = [token.text.strip("'\"") for token in tokens[:3]]
    seeds = words[0].startswith("rand") and bool(
        {"seed", "state", "twister"} & set(words)
    )
    return "=" not in words[:2] and (seeds or words[0] in ("rng", "pkg"))


def split_functions(text: str) -> tuple[str, dict[str, str]]:
    """The script, and each function as a file of its own, all on their own lines.

    Octave cannot call a function that a script defines further down, as MATLAB can.
    """
    script, functions = text, {}
    for each in octave_functions(text):
        whole = text[each.start : each.end]
        functions[each.name] = "\n" * text.count("\n", 0, each.start) + whole + "\n"
        script = script[: each.start] + blank(whole) + script[each.end :]
    return script, functions
