"""Two scripts: the variables that they share by name, and the numbers they print."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..bridge.calls import Call, Reply, Script
from ..bridge.languages import Language, read_source
from ..bridge.syntax import assignments, octave_statements
from ..bridge.values import literal
from ..verify.check import Case, Judgement
from ..verify.pair import Pair
from ..verify.printed import Printed, printed_numbers
from .pairing import Leaf, largest, leaves
from .port_check import PortCheck, is_opaque
from .stability import NOISE, gap

PRINTED = "printed numbers"


@dataclass(eq=False)
class ScriptCheck(PortCheck):
    left_out: dict[str, str] = field(default_factory=dict)  # paths, with the reason

    def call(self, case: Case, language: Language) -> Call | Script:
        file = f"{self.octave.name}.m" if language == "octave" else self.python.entry
        return Script(str(file), seed=case.seed)

    @cached_property
    def counters(self) -> set[str]:
        """A loop leaves its counter at n in Octave, and at n - 1 in Python."""
        statements = octave_statements(read_source(self.octave.file))
        loops = (
            s.tokens[1:3] for s in statements if s.tokens[0].text in ("for", "parfor")
        )
        names = {
            next(t.text for t in tokens if t.text != "(") for tokens in loops if tokens
        }
        tree = ast.walk(ast.parse(read_source(self.python.file)))
        targets = (ast.walk(node.target) for node in tree if isinstance(node, ast.For))
        return names | {
            n.id for each in targets for n in each if isinstance(n, ast.Name)
        }

    def leaves(self, octave: Reply, python: Reply) -> Iterator[Leaf]:
        [ours], [theirs] = octave.outputs, python.outputs
        for name in sorted(
            ours.keys() & theirs.keys() - self.counters, key=self._order
        ):
            for leaf in leaves(name, ours[name], theirs[name]):
                if leaf.path not in self.left_out and not any(map(is_opaque, leaf[1:])):
                    yield leaf
        left, right = _numbers(octave.printed), _numbers(python.printed)
        if len(left) != len(right):  # what a missing semicolon shows is no result
            quiet = _numbers(self._without_echoes(octave.printed))
            left = quiet if len(quiet) == len(right) else left
        if left or right:
            values = [
                np.array([number.value for number in side]) for side in (left, right)
            ]
            for k, (a, b) in enumerate(zip(left, right, strict=False)):
                if _print_alike(a, b):
                    values[1][k] = values[0][k]
            if len(left) != len(right):
                yield Leaf(PRINTED, *values)
            for k, pair in enumerate(
                zip(*values, strict=True) if len(left) == len(right) else ()
            ):
                if (path := f"printed number {k + 1}") not in self.left_out:
                    yield Leaf(path, *map(np.asarray, pair))

    @cached_property
    def _assignments(self) -> dict[str, list[int]]:
        lines: dict[str, list[int]] = {}
        for each in assignments(read_source(self.octave.file), "octave"):
            lines.setdefault(each.name, []).append(
                -each.line if each.echoed else each.line
            )
        return lines

    def _order(self, name: str) -> tuple[int, str]:
        """The first variable to go wrong says most."""
        return abs(self._assignments.get(name, [10**9])[-1]), name

    def _without_echoes(self, text: str) -> str:
        echoed = [
            "ans",
            *(n for n, lines in self._assignments.items() if min(lines) < 0),
        ]
        return re.sub(rf"(?m)^({'|'.join(echoed)}) =( .*\n|\n\n(.+\n)+\n)", "", text)

    def screen_suspects(self, suspects: Sequence[Judgement], pair: Pair) -> None:
        """There is nothing to nudge. But a clock differs from run to run, by itself."""
        suspects = [each for each in suspects if each.results]
        for each, again in zip(
            suspects, pair.judge(self, [j.case for j in suspects]), strict=True
        ):
            found = each.results["octave"]
            # Tiny numbers are rounding errors, unless the script works at that scale.
            differing = {leaf.path: leaf for leaf in self.differences(each)}
            small = any(
                0 < largest(v) < NOISE
                for p, v in found.items()
                if p not in differing and not p.startswith("printed")
            )
            for path, leaf in differing.items():
                reruns = (
                    Leaf(path, each.results[s].get(path), again.results[s].get(path))
                    for s in again.results
                )
                if any(map(gap, reruns)):
                    self.left_out[path] = "it differs from run to run"
                elif largest(leaf.octave) + gap(leaf) < NOISE and not small:
                    self.left_out[path] = "it is 0 but for rounding"
            self.blame_first(
                each, [x for p, x in differing.items() if p not in self.left_out]
            )

    def reproduction(self, case: Case, language: Language) -> str:
        if language == "python":
            return self.python.reproduction("")
        return self.octave.reproduction(
            f"source({literal(self.octave.file.name, 'octave')})"
        )


def _numbers(text: str) -> list[Printed]:
    text = re.sub(r"(?<=\d) ([-+]) +(?=[\d.]+(e[-+]\d+)?i\b)", r" \1", text)  # 1 - 2i
    text = re.sub(r"(?<=[\d.])(?=[-+][\d.]+(e[-+]\d+)?j\b)", " ", text)  # 1-2j
    text = re.sub(r"\[\]\(\d+x\d+\)|\[\d+,\d+\] =|shape=\(.*?\)", "", text)
    return printed_numbers(
        re.sub(r"\b(?:(True)|False)\b", lambda m: "1" if m[1] else "0", text)
    )


def _print_alike(a: Printed, b: Printed) -> bool:
    """Within the digits of the coarser. But 0.5 is how Python prints exactly a half."""
    fine, coarse = sorted((a, b), key=lambda number: number.precision)
    if fine.precision == coarse.precision:  # a tie may round either way
        return a.shows(b.value, fine.precision * (a.digits > 3)) or str(a.value) == str(
            b.value
        )
    return (
        fine.shows(coarse.value)
        if coarse.precision >= 0.05 and coarse.digits < 3
        else coarse.shows(fine.value, fine.precision)
    )
