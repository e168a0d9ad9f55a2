"""Make Octave code report its values, by adding statements to its own lines."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from pygments.token import Keyword, Name

from ..bridge.syntax import (
    OctaveFunction,
    Statement,
    Token,
    blank,
    octave_functions,
    octave_statements,
    octave_tokens,
)
from ..probes.octave_blocks import LOOPS, Block, OctaveEditor, blocks_of, is_command
from .sites import MOST_VARIABLES, ROLES, Program, Site

GLOBALS = "global lab_muted lab_left;"
TICK = " lab_left -= 1; if lab_left < 0, lab_stop(); end;"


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


class Prober(OctaveEditor):
    def __init__(self, text: str, program: Program, ascent: str, traced: bool) -> None:
        """If not `traced`, it only takes out the seeds, and keeps count of the work."""
        super().__init__(text)
        self.program, self.ascent, self.traced = program, ascent, traced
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
            self.insert(script[0].tokens[0].start, f"{GLOBALS} ")
            self._body(blocks_of(iter(script)), self.traced)
        for each in functions:
            self._function(each, blocks_of(iter(within(each.body, each.body_end))))
        for token in octave_tokens(self.text):
            if (
                token.text == "roots"
                and token.kind is not Name.Attribute
                and token.text not in self.program.mentions
            ):
                self.edits.append((token.start, token.end, "lab_roots"))
        return self.edited()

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
        self.insert(function.body, entry)
        self._body(body, self.traced)
        if body and self.leaving:
            last = body[-1].tail or body[-1].head
            self.insert_after(last, self.leaving[0])
        self.leaving = []

    def _body(self, blocks: Sequence[Block], traced: bool) -> None:
        for block in blocks:
            if block.head.tokens[0].kind not in Keyword:
                self._simple(block, traced)
            elif block.word == "return":
                self.insert(
                    block.head.tokens[0].start, " ".join(reversed(self.leaving)) + " "
                )
            elif block.tail:
                self._compound(block, block.tail, traced)

    def _simple(self, block: Block, traced: bool) -> None:
        tokens = block.head.tokens
        if _seeds_or_loads(tokens):
            self.edits.append(
                (tokens[0].start, tokens[-1].end, "1;" + blank(self.source_of(block)))
            )
        elif block.word in ("clear", "clearvars"):
            self.insert_after(block.head, GLOBALS)
        elif traced and not is_command(tokens):
            self.insert_after(
                block.head,
                self._notes(
                    self.targets(block),
                    Site("value", text=self.source_of(block)),
                    False,
                ),
            )

    def _compound(self, block: Block, tail: Statement, traced: bool) -> None:
        names, text, site = block.names, self.source_of(block), 0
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
            self.insert_after(block.head, start)
            self.leaving.append(_leave(site))
            self._body(block.body, True)
            self.insert_after(tail, self.leaving.pop())
        else:
            self.insert_after(block.head, TICK)
            self._body(block.body, False)
        if traced:
            self.insert_after(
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
        for target in (t for inner in block.walk() for t in self.targets(inner)):
            whole, *index = re.findall(r"[\w.]+", target)
            moving = block.word in LOOPS and (counters & set(index) or "end" in index)
            found += [whole] * (block.word in LOOPS) + [target] * (not moving)
        return list(dict.fromkeys(found))[:MOST_VARIABLES]


def _leave(site: int) -> str:
    return f" if ~lab_muted || lab_muted == {site}, lab_leave({site}); end;"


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
