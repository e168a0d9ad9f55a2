"""Add spots to Octave code, as statements on its own lines."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from pygments.token import Keyword, Name, String

from ...bridge.stand_ins import IGNORED
from ...bridge.syntax import (
    BRACKETS,
    Statement,
    Token,
    blank,
    octave_functions,
    octave_statements,
)
from ...probes.octave_blocks import (
    ASSIGNING,
    LOOPS,
    Block,
    OctaveEditor,
    blocks_of,
    is_command,
)
from .spots import MOST_VARIABLES, Kind, SpotList, labels_in, variable_of

GLOBALS = "global grader_wanted grader_left;"
PRINTING = {"disp", "display", "printf", "fprintf", "sprintf", "num2str", "mat2str"}
PLOTTING = {
    *IGNORED.split(),
    *(
        "hist",
        "tiledlayout",
        "nexttile",
        "yyaxis",
        "exportgraphics",
        "boxplot",
        "groot",
    ),
    *("boxchart", "histfit", "heatmap", "colororder", "subtitle", "datatip", "clim"),
}
CLEARING = ("clear", "clearvars")


class OctaveSpots(OctaveEditor):
    """Edits one file."""

    def __init__(
        self, text: str, spots: SpotList, own_names: Collection[str], is_main: bool
    ) -> None:
        """`own_names` are those that the student defines."""
        super().__init__(text)
        self.spots, self.own_names, self.is_main = spots, own_names, is_main
        self.stop = ""  # the statement that ends the run from the present place
        self.has_variables = not is_main  # whether `clear` has anything to do

    def with_spots(self, first: str = "") -> str:
        """The new text. `first` is code that goes before a script."""
        statements, functions = (
            octave_statements(self.text),
            octave_functions(self.text),
        )
        self.stop = "return" if self.is_main and not functions else "grader_stop()"
        if not functions:
            self._body(blocks_of(iter(statements)), is_top=True)
            return f"{GLOBALS} {first} {self.edited()}"
        for each in functions:
            line = self.text.count("\n", 0, each.start) + 1
            names = [name for name in each.inputs if name.isidentifier()]
            self.spots.is_aside = False
            notes = [self._note("parameter", name, line, ())[0] for name in names]
            self.insert(each.body, f"; {GLOBALS} {self._step()} {' '.join(notes)}")
            body = (
                s for s in statements if each.body <= s.tokens[0].start < each.body_end
            )
            self._body(blocks_of(body), is_top=False)
        return self.edited()

    def function_note(
        self, name: str, parameters: Sequence[str], reads: Sequence[str]
    ) -> str:
        """Code that offers a function of the student's, for the start of a script."""
        number = self.spots.add(
            "function", name, 0, reads, parameters=tuple(parameters)
        )
        return f"if grader_wanted({number}), grader_note({number}, @{name}); end;"

    def _step(self) -> str:
        return f"grader_left -= 1; if grader_left < 0, {self.stop}; end;"

    def _note(
        self, kind: Kind, target: str, line: int, reads: Collection[str], **more: object
    ) -> tuple[str, str]:
        """The code for a spot, and the code for when its statement has failed."""
        name = "" if kind == "expression" else variable_of(target)
        number = self.spots.add(kind, name, line, reads, **more)
        target = re.sub(r"\bend\s*\+\s*1\b", "end", target)
        code = (
            f"if grader_wanted({number}), try, {target} = grader_note({number}{{}}); "
            f"catch, end; if grader_left < 0, {self.stop}; end; end;"
        )
        before, _, after = code.rpartition("{}")
        return f"{before}, {target}{after}", before + after

    def _body(self, blocks: Sequence[Block], is_top: bool) -> None:
        for block in blocks:
            if block.head.tokens[0].kind not in Keyword:
                self._simple(block, is_top)
            elif block.tail:
                self._compound(block, block.tail, is_top)

    def _end(
        self,
        last: Statement,
        notes: Sequence[tuple[str, str]],
        guard: bool,
        is_aside: bool,
    ) -> None:
        """Add the notes after a statement, and close its `try` if it has a `guard`."""
        code = " ".join(usual for usual, _ in notes)
        if guard:
            code += (
                f" catch grader_failure; grader_failed(grader_failure, {is_aside:d});"
            )
            code += f" {' '.join(failed for _, failed in notes)} end;"
        self.insert(last.tokens[-1].end, f"; {code}")

    def _simple(self, block: Block, is_top: bool) -> None:
        tokens = block.head.tokens
        if block.word in (*CLEARING, "clc", "close") and not self.has_variables:
            end = tokens[-1].end
            self.edits.append(
                (tokens[0].start, end, "1;" + blank(self.source_of(block)))
            )
            return
        targets = [] if is_command(tokens) else self.targets(block)
        self.has_variables |= bool(targets)
        reads, line = _names_read(tokens, targets), tokens[0].line
        plots = any(name in PLOTTING and name not in self.own_names for name in reads)
        wholes = [re.split(r"[.({]", target)[0].strip() for target in targets]
        changed = [w for w, target in zip(wholes, targets, strict=True) if w != target]
        is_aside = self.spots.begin_statement([*reads, *changed], wholes, plots)
        if guard := is_top or is_aside:
            self.insert(tokens[0].start, "try, ")
        self._expressions(tokens)

        notes = []
        is_listing = tokens[-1].text == "]" and len(targets) == 1
        for target, whole in zip(targets, wholes, strict=True):
            kind: Kind = "element" if target[-1] in ")}" else "assignment"
            notes.append(self._note(kind, target, line, reads, is_listing=is_listing))
            if kind == "element" and not self.spots.loops:
                notes.append(self._note("after block", whole, line, {*reads, whole}))
        if block.word in CLEARING:
            notes.append((GLOBALS, ""))
        elif len(tokens) > 1 and not (
            targets
            or block.head.silent
            or is_aside
            or is_command(tokens)
            or PRINTING & set(reads)
        ):
            label = (
                self.spots.take_label()
            )  # Octave prints the value, and keeps it in ans
            notes.append(
                (self._note("expression", "ans", line, reads, labels=(label,))[0], "")
            )
        self._end(block.head, notes, guard, is_aside)

    def _expressions(self, tokens: Sequence[Token]) -> None:
        """Add a spot for each printed value, and each function that is passed."""
        spots, count = self.spots, len(self.spots.spots)
        for position, callee in enumerate(tokens[:-1]):
            if callee.kind in String:
                spots.last_text = callee.text
            if tokens[position + 1].text != "(":
                continue
            arguments = _arguments(tokens[position + 2 :])
            if callee.text in PRINTING:
                self._printed(arguments, has_format=callee.text.endswith("printf"))
            elif callee.text in self.own_names or spots.is_other_exercise(callee.text):
                for argument in (each for each in arguments if each[0].text == "@"):
                    self._seen(argument)
        if len(spots.spots) > count:  # its texts were labels of its own values
            spots.last_text = ""

    def _printed(self, arguments: Iterable[Sequence[Token]], has_format: bool) -> None:
        labels: list[str] = []  # of the places in the format that are still to fill
        for argument in arguments:
            if not any(token.kind in String for token in argument):
                self._seen(argument, labels[:-1] or [self.spots.take_label()])
                del labels[:1]
            elif has_format and len(labels) > 1:  # a text for %s labels the next value
                labels[:2] = [argument[0].text]
            else:
                labels = labels_in(" ".join(token.text for token in argument))

    def _seen(self, argument: Sequence[Token], labels: Sequence[str] = ("",)) -> None:
        first = argument[0]
        number = self.spots.add(
            "expression",
            "",
            first.line,
            (token.text for token in argument if token.kind in Name),
            labels=tuple(labels),
            is_listing=first.text == "[",
        )
        self.insert(first.start, f"grader_seen({number}, ")
        self.insert(argument[-1].end, ")")

    def _compound(self, block: Block, tail: Statement, is_top: bool) -> None:
        spots, head = self.spots, block.head.tokens
        self.has_variables = True
        if is_top:
            self.insert(head[0].start, "try, ")
        outer, loop = (spots.loops, spots.in_branch), 0
        spots.is_aside = False
        if block.word in LOOPS:
            spots.loops += (loop := spots.new_loop(),)
            start = self._step()
            if counter := _counter(block):
                reads = [t.text for t in head if t.kind in Name and t.text != counter]
                start += (
                    " "
                    + self._note(
                        "counter" if ":" in [t.text for t in head] else "loop variable",
                        counter,
                        head[0].line,
                        reads,
                    )[0]
                )
            self.insert(block.head.tokens[-1].end, f"; {start}")
        if block.word in ("if", "switch", "while"):
            spots.in_branch = True
        self._body(block.body, is_top=False)
        spots.loops, spots.in_branch = outer

        spots.is_aside = False
        names = [_counter(inner) for inner in block.walk()]
        for inner in block.walk():
            targets = [] if is_command(inner.head.tokens) else self.targets(inner)
            names += [re.split(r"[({]", target)[0].strip(" .") for target in targets]
        kind: Kind = "after loop" if loop else "after block"
        notes = [
            self._note(kind, name, head[0].line, block.names, ended_loop=loop)
            for name in list(dict.fromkeys(filter(None, names)))[:MOST_VARIABLES]
        ]
        self._end(tail, notes, is_top, is_aside=False)


def _counter(block: Block) -> str:
    names = [token.text for token in block.head.tokens[1:3] if token.kind in Name]
    return names[0] if names and block.word in ("for", "parfor") else ""


def _names_read(tokens: Sequence[Token], targets: Sequence[str]) -> list[str]:
    """The names after the equals sign, and the target too if the sign is += or ++."""
    words = [token.text for token in tokens]
    sign = next((k for k, word in enumerate(words) if word in ASSIGNING), 0)
    start = sign if targets and words[sign] == "=" else 0
    return [
        t.text
        for t in tokens[start:]
        if t.text.isidentifier() and t.kind not in Keyword and t.kind not in String
    ]


def _arguments(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """The arguments of a call, from the tokens after its opening bracket."""
    depth, argument = 0, list[Token]()
    for token in tokens:
        depth += BRACKETS.get(token.text, 0)
        if depth < 0 or (depth == 0 and token.text == ","):
            if argument:
                yield argument
            if depth < 0:
                return
            argument = []
        else:
            argument.append(token)
