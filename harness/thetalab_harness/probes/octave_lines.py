"""Add a counter at the start of each branch of Octave code."""

from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from pygments.token import Keyword

from ..bridge.source import Source
from ..bridge.syntax import octave_statements
from .lines import Routine, Step
from .octave_blocks import Block, OctaveEditor, blocks_of

DECLARATION = "global harness_ran; "
# These divide a block into branches, and are not steps themselves.
DIVIDERS = ("else", "elseif", "case", "otherwise", "catch", "unwind_protect_cleanup")
RAISING = ("error", "print_usage", "rethrow", "throw", "throwAsCaller", "usage")
CLEARING = ("clear", "clearvars")


def with_counters(
    source: Source, files: Sequence[Path]
) -> tuple[dict[Path, str], list[Routine]]:
    """The new text of each of the files, and their routines."""
    texts, routines, numbers = {}, [], count(1)
    for file in files:
        editor = CounterEditor(source.texts[file], source.original(file), numbers)
        editor.add_counters(file.stem)
        texts[file] = editor.edited()
        routines += editor.routines
    return texts, routines


def routines_in(text: str) -> Iterator[tuple[Block | None, list[Block]]]:
    """Each function with its statements, after None with those of the top level."""
    top = blocks_of(iter(octave_statements(text)))
    if top and top[0].word == "classdef":
        return
    yield None, [block for block in top if block.word != "function"]
    for block in (inner for outer in top for inner in outer.walk()):
        if block.word == "function":
            # MATLAB's block of argument checks must come first, and has its own `end`.
            if block.body and block.body[0].word == "arguments":
                continue
            yield block, [inner for inner in block.body if inner.word != "function"]


def name_of(function: Block) -> str:
    """The name in a function's header."""
    words = [token.text for token in function.head.tokens]
    head = words[: words.index("(")] if "(" in words else words
    return head[-1]


class CounterEditor(OctaveEditor):
    """Adds the counters to one file, and lists the statements that each stands for."""

    def __init__(self, text: str, file: Path, numbers: Iterator[int]) -> None:
        super().__init__(text)
        self.file, self.numbers = file, numbers
        self.routines: list[Routine] = []
        # After a `clear`, the counters' variable must be declared again.
        self.clears = any(s.tokens[0].text in CLEARING for s in octave_statements(text))

    def add_counters(self, stem: str) -> None:
        """Other files call the first routine by the `stem` of this one's name."""
        nested: list[
            Block
        ] = []  # these share the variables of the function around them
        for function, body in routines_in(self.text):
            is_nested = any(function is block for block in nested)
            if function and function.tail:
                nested += [block for block in function.body if block.word == "function"]
            if body:
                name = name_of(function) if function and self.routines else stem
                self.routines.append(Routine(name, self.file))
                if not is_nested:
                    self.insert(body[0].head.tokens[0].start, DECLARATION)
                self._add_to_branch(body, may_stop_anywhere=False)

    def _counter(self, at: int, before: str = "") -> int:
        number = next(self.numbers)
        declaration = DECLARATION if self.clears else ""
        self.insert(at, f"{before}{declaration}harness_ran({number}) = 1; ")
        return number

    def _add_to_branch(self, blocks: Sequence[Block], may_stop_anywhere: bool) -> None:
        """Statements that always run one after the other share a counter."""
        number = 0
        for k, block in enumerate(blocks):
            first = block.head.tokens[0]
            number = number or self._counter(first.start)
            if block.word in CLEARING:
                self.insert(first.start, "harness_counters(); ")
            names = frozenset(token.text.strip("'\"") for token in block.head.tokens)
            step = Step(
                first.line, frozenset([number]), names, _only_raises(blocks[k:])
            )
            self.routines[-1].steps.append(step)
            if block.tail:
                self._add_to_compound(
                    block, block.tail.tokens[0].start, may_stop_anywhere
                )
            if may_stop_anywhere or first.kind in Keyword:
                number = 0

    def _add_to_compound(self, block: Block, end: int, may_stop_anywhere: bool) -> None:
        branches: list[list[Block]] = [[]]
        for inner in block.body:
            if inner.word in DIVIDERS:
                branches.append([])
            else:
                branches[-1].append(inner)
        for branch in branches:
            self._add_to_branch(branch, may_stop_anywhere or block.word == "try")
        # To skip an `if` is a branch too, though it has no line.
        if block.word == "if" and all(inner.word != "else" for inner in block.body):
            self._counter(end, "; else, " if self._needs_separator(end) else "else, ")

    def _needs_separator(self, end: int) -> bool:
        return self.text[:end].rstrip(" \t")[-1] not in "\n;,"


def _only_raises(blocks: Sequence[Block]) -> bool:
    """True if these statements lead to an error, with no branch or loop before it."""
    for block in blocks:
        if block.head.tokens[0].kind in Keyword:
            return False
        is_assignment = any(token.text == "=" for token in block.head.tokens[1:2])
        if block.word in RAISING and not is_assignment:
            return True
    return False
