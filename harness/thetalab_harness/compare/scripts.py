"""Two scripts: the variables that they share, and the numbers that they print."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from ..bridge.calls import Reply
from ..bridge.values import Opaque, Value
from ..engine.pairing import Leaf, is_opaque, leaves, output_of, swapped
from ..engine.sides import ROLES
from ..engine.trials import Contest, Tolerance, Trial, find_mismatch
from .printed import PRINTED, numbers_in, pair_printed
from .script_text import words_in
from .targets import Target

PRINTED_WORDS = "printed words"


class ScriptPair:
    """Lays the results of two scripts side by side, and says what it leaves out."""

    def __init__(self, targets: Sequence[Target]) -> None:
        self.targets, self.texts = targets, [target.script for target in targets]
        self.left_out: dict[str, str] = {}  # paths, with the reason
        self.unshared: list[list[str]] = [[], []]  # the variables of one script only

    def __call__(self, reference: Reply, candidate: Reply) -> Iterator[Leaf]:
        [ours], [theirs] = reference.outputs, candidate.outputs
        for name in sorted(ours.keys() & theirs.keys(), key=self._order):
            if all(name in text.searches for text in self.texts):
                yield _found_position(name, ours[name], theirs[name])
                continue
            if any(name in (*text.counters, *text.searches) for text in self.texts):
                # It ends at n in Octave, and at n - 1 in Python.
                self.left_out[name] = "it is the counter of a loop"
                continue
            if self.targets[0].language == "octave":
                found = leaves(name, ours[name], theirs[name])
            else:
                found = swapped(leaves(name, theirs[name], ours[name]))
            for leaf in found:
                if opaque := next(filter(is_opaque, leaf[1:]), None):
                    self.left_out[leaf.path] = f"it is a {opaque.kind}"
                elif leaf.path not in self.left_out:
                    yield leaf

        numbers = [numbers_in(reply.printed) for reply in (reference, candidate)]
        # What a missing semicolon shows is no result.
        if len(numbers[0]) != len(numbers[1]):
            pairs = zip(self.texts, (reference, candidate), strict=True)
            quiet = [numbers_in(_without_echoes(r.printed, t.echoed)) for t, r in pairs]
            numbers = quiet if len(quiet[0]) == len(quiet[1]) else numbers
        yield from (
            leaf for leaf in pair_printed(*numbers) if leaf.path not in self.left_out
        )
        yield from self._other_words(reference.printed, candidate.printed)

    def _other_words(self, *printed: str) -> Iterator[Leaf]:
        """A leaf if each script prints a word that the other has, and does not print.

        That shows another branch, where mere wording would show nothing.
        """
        first, second = map(words_in, printed)
        own = (
            (first - second) & set(self.texts[1].words),
            (second - first) & set(self.texts[0].words),
        )
        if all(own):
            yield Leaf(PRINTED_WORDS, *(" ".join(sorted(words)) for words in own))

    def _order(self, name: str) -> tuple[int, str]:
        """The first variable to go wrong says most."""
        return self.texts[0].last_lines.get(name, 10**9), name

    def prepare(self, contest: Contest, first: Trial) -> None:
        """Learn from a first run which variables are unshared or are timings."""
        if first.problems:
            return
        variables = [reply.outputs[0] for reply in first.replies.values()]
        for k, (own, text) in enumerate(zip(variables, self.texts, strict=True)):
            self.unshared[k] = [
                name
                for name, value in own.items()
                if name not in variables[1 - k] and name != "ans" and name[0] != "_"
                if not isinstance(value, Opaque)
                and name not in (*text.counters, *text.searches)
                if name in text.last_lines or self.targets[k].language == "octave"
            ]
        if not first.mismatches:
            return
        [again] = contest.run([first.case])
        # A candidate that varies by itself is wrong, unless both read a coarse clock.
        roles = ROLES if self.texts[0].reads_a_clock else ROLES[:1]
        for path in (
            each.path for each in first.mismatches if each.path in again.leaves
        ):
            for role in roles:
                runs = (getattr(trial.leaves[path], role) for trial in (first, again))
                if find_mismatch(Leaf(path, *runs), Tolerance(0, 0)):
                    self.left_out[path] = "it differs from run to run"

    def compares_only_constants(self, trial: Trial) -> bool:
        """True if all that was compared is typed into both scripts."""
        # If each script has results of its own, then a grid or a 2 * pi is set-up too.
        has_other_results = all(
            not all(name in text.set_up for name in names)
            for text, names in zip(self.texts, self.unshared, strict=True)
        )

        def is_constant(leaf: Leaf) -> bool:
            if leaf.path.startswith(PRINTED):
                return all(
                    abs(float(leaf.reference)) in text.numbers for text in self.texts
                )
            return all(
                output_of(leaf.path) in (t.set_up if has_other_results else t.typed_in)
                for t in self.texts
            )

        return all(map(is_constant, trial.leaves.values()))

    def notes(self) -> list[str]:
        """What was not compared."""
        notes = [
            f"Not compared, as only {target.label} has them: {', '.join(names)}."
            for target, names in zip(self.targets, self.unshared, strict=True)
            if names
        ]
        return notes + [
            f"Left out: {path}, as {why}." for path, why in self.left_out.items()
        ]


def _found_position(name: str, reference: Value, candidate: Value) -> Leaf:
    """The counter of a loop that stops early is a result. It may be counted from 0."""
    leaf = next(leaves(name, reference, candidate), Leaf(name, None, None))
    are_numbers = all(isinstance(v, np.ndarray) and v.size == 1 for v in leaf[1:])
    is_one_apart = (
        are_numbers and abs(leaf.reference.item() - leaf.candidate.item()) == 1
    )
    return leaf._replace(candidate=leaf.reference) if is_one_apart else leaf


def _without_echoes(text: str, echoed: Sequence[str]) -> str:
    return re.sub(
        rf"(?m)^({'|'.join(['ans', *echoed])}) =( .*\n|\n\n(.+\n)+\n)", "", text
    )
