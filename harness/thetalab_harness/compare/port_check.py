"""The check of a port: Python is held to Octave, on cases that prove something."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import Any

import numpy as np

from ..bridge.calls import Call, Reply, Script
from ..bridge.languages import Language
from ..bridge.python_side import portable
from ..bridge.values import Opaque, literal
from ..verify.check import Arguments, Case, Check, Diagnosis, Flaw, Judgement, Results
from ..verify.expected import Fields
from ..verify.judge import first_flaw
from ..verify.pair import Pair
from . import diagnosis, stability
from .inputs import Inputs, arrays_in, from_octave
from .options import Options
from .pairing import Leaf, agree, allowed_for, output_leaves, standard
from .targets import TARGET, OctaveTarget, PythonTarget

FIRST_BATCH, LARGEST_BATCH, BATCH_ELEMENTS, BATCH_SECONDS = 5, 1000, 500_000, 2
MOST_NUMBERS = 100  # on a line; a larger case is left to the replay command

# Why a case is set aside.
UNSTABLE = "Octave's own answer jumps under a tiny move"
NOTHING = "there is no result"
OPAQUE = "a result cannot be compared"
UNSHARED = "a random law is not shared"


@dataclass(eq=False)
class PortCheck(Check):
    octave: OctaveTarget
    python: PythonTarget
    inputs: Inputs
    options: Options
    cases: int
    outputs: int = 1  # to ask of Octave
    adapt: Callable[..., Any] | None = None
    heaviest: int = field(default=1, init=False)  # elements in one case so far
    usual_jumps: stability.UsualJumps = field(default_factory=stability.UsualJumps)

    has_reference = False
    reference_needs_results = True

    def __post_init__(self) -> None:
        self.name, self.sizes = self.octave.name, self.inputs.sizes

    def planned(self) -> int:
        return self.cases

    def stream(self) -> Iterator[Case]:
        rng = np.random.Generator(np.random.PCG64(self.options.seed))
        for number in count():
            seed = int(rng.random() * 2**32)
            yield Case(self.inputs.draw(rng, number), seed=seed)

    def batches(self) -> Iterator[list[Case]]:
        """They grow as far as time and memory allow. The cases stay the same."""
        cases, size = islice(self.stream(), self.cases), FIRST_BATCH
        while batch := list(islice(cases, size)):
            start, weight = time.monotonic(), _elements(batch[-1].arguments)
            yield batch
            affordable = size * BATCH_SECONDS / (time.monotonic() - start + 1e-6)
            room = BATCH_ELEMENTS / max(self.heaviest, weight)
            size = max(int(min(4 * size, LARGEST_BATCH, affordable, room)), 1)

    def given(self, case: Case, language: Language) -> Arguments:
        values = case.arguments.items()
        return {name: self.inputs.given(name, v, language) for name, v in values}

    def call(self, case: Case, language: Language) -> Call | Script:
        name = self.name if language == "octave" else TARGET
        places = ", ".join(f"{{{each}}}" for each in case.arguments)
        return Call(
            f"{name}({places})", self.given(case, language), self.outputs, case.seed
        )

    def outputs_of(self, octave: Reply, python: Reply) -> tuple[list[Any], Any]:
        ours, [theirs] = octave.outputs, python.outputs
        if not self.adapt:
            return ours, theirs
        first = from_octave(ours[0] if len(ours) == 1 else tuple(ours))
        first, theirs = self.adapt(first, theirs)
        return list(portable(first if isinstance(first, tuple) else [first])), portable(
            theirs
        )

    def _adapted(self, judgement: Judgement, octave: Reply) -> Reply:
        if octave.problem or not judgement.results:
            return octave
        return Reply(self.outputs_of(octave, judgement.replies["python"])[0])

    def leaves(self, octave: Reply, python: Reply) -> Iterator[Leaf]:
        ours, theirs = self.outputs_of(octave, python)
        names = self.octave.function.outputs if self.octave.function else []
        return output_leaves(ours, theirs, names) if ours else iter(())

    def results(self, replies: Mapping[Language, Reply]) -> Mapping[Language, Results]:
        found: dict[Language, dict[str, Any]] = {"octave": {}, "python": {}}
        for leaf in self.leaves(replies["octave"], replies["python"]):
            leaf = allowed_for(leaf, self.options.allow, self.options.rtol)
            for side, value in zip(found, leaf[1:], strict=True):
                if value is not None:
                    found[side][leaf.path] = value
        weight = sum(np.size(value) + 10 for value in found["octave"].values())
        self.heaviest = max(self.heaviest, int(weight))
        return found

    def expect(self, case: Case, results: Results) -> Fields:
        return {path: standard(v, self.options.rtol) for path, v in results.items()}

    def differences(self, judgement: Judgement) -> list[Leaf]:
        ours, theirs = judgement.results["octave"], judgement.results["python"]
        found = (Leaf(p, ours.get(p), theirs.get(p)) for p in {**ours, **theirs})
        return [leaf for leaf in found if not agree(*leaf[1:], self.options.rtol)]

    def screen(self, judgements: Sequence[Judgement], pair: Pair) -> None:
        for each in judgements:
            each.set_aside = _proves_nothing(each) or each.set_aside
        suspects = [
            j for j in judgements if j.flaws and not j.set_aside and _may_be_rounding(j)
        ]
        if suspects:
            self.screen_suspects(suspects, pair)

    def screen_suspects(self, suspects: Sequence[Judgement], pair: Pair) -> None:
        def run(asked: Sequence[tuple[Judgement, list[Arguments]]]) -> list[Any]:
            cases = [replace(j.case, arguments=a) for j, each in asked for a in each]
            replies = iter(pair.submit("octave", self, cases).result())
            return [
                (
                    self._adapted(j, j.replies["octave"]),
                    [self._adapted(j, next(replies)) for _ in each],
                )
                for j, each in asked
            ]

        step = max(BATCH_ELEMENTS // (self.heaviest * stability.NUDGES), 1)
        for part in (suspects[k : k + step] for k in range(0, len(suspects), step)):
            found = stability.find_jumps(part, self.inputs, run)
            for each, jumps in zip(part, found, strict=True):
                self.usual_jumps.add(each, jumps)
            for each, jumps in zip(part, found, strict=True):
                self._weigh(each, self.usual_jumps.at_least(each, jumps))

        # A half is a tie, and yet each language has its rule for it.
        ties = [each for each in suspects if each.set_aside]
        for each in diagnosis.mended_by_even_rounding(self, ties, pair):
            each.set_aside = ""

    def _weigh(self, judgement: Judgement, jumps: stability.Jumps) -> None:
        if not judgement.results:  # one side failed
            unstable = np.inf in jumps.values()
        else:
            arguments = judgement.case.arguments
            real = [
                x
                for x in self.differences(judgement)
                if not stability.is_noise(x, jumps, arguments)
            ]
            stable = [leaf for leaf in real if not stability.is_explained(leaf, jumps)]
            unstable = bool(real) and not stable
            if not unstable:
                self.blame_first(judgement, stable)
        if unstable or (judgement.flaws and judgement.replies["octave"].singular):
            judgement.set_aside = UNSTABLE

    def blame_first(self, judgement: Judgement, differences: Sequence[Leaf]) -> None:
        """Judge it again, by these differences alone."""
        paths = {leaf.path for leaf in differences}
        expected = {p: e for p, e in judgement.expected["python"].items() if p in paths}
        results = {p: v for p, v in judgement.results["python"].items() if p in paths}
        flaw = first_flaw(results, expected)
        judgement.flaws = {"python": flaw} if flaw else {}

    def smaller(self, case: Case, flaw: Flaw) -> Iterator[Arguments]:
        return self.inputs.smaller(case.arguments)

    def allows(self, arguments: Arguments) -> bool:
        return self.inputs.allows(arguments)

    def diagnose(
        self, failures: Sequence[Judgement], side: Language, pair: Pair
    ) -> Diagnosis:
        return diagnosis.diagnose(self, failures[0], pair)

    def reproduction(self, case: Case, language: Language) -> str:
        if _elements(values := self.given(case, language)) > MOST_NUMBERS:
            return "(too long to show: run the same command again)"
        arguments = ", ".join(literal(value, language) for value in values.values())
        if language == "python":
            return self.python.reproduction(arguments)
        outputs = ", ".join(f"out{k + 1}" for k in range(self.outputs))
        outputs = f"[{outputs}] = " if self.outputs > 1 else "out1 = " * self.outputs
        return self.octave.reproduction(f"{outputs}{self.name}({arguments})")


def _elements(arguments: Arguments) -> int:
    return sum(array.size for array in arrays_in(arguments))


def _proves_nothing(judgement: Judgement) -> str:
    problems = [reply.problem for reply in judgement.replies.values() if reply.problem]
    if judgement.flaws and judgement.replies["python"].unshared and not problems:
        return UNSHARED
    if problems or judgement.replies["python"].changed:
        return ""
    ours, theirs = judgement.results["octave"], judgement.results["python"]
    if any(
        is_opaque(ours.get(p)) or is_opaque(theirs.get(p))
        for p in ours.keys() & theirs.keys()
    ):
        return OPAQUE
    told = (
        not isinstance(v, np.ndarray) or not np.isnan(v).all() for v in ours.values()
    )
    return "" if judgement.flaws or any(told) else NOTHING


def is_opaque(value: Any) -> bool:
    return isinstance(value, Opaque) and not value.kind.startswith(
        ("list of", "record of")
    )


def _may_be_rounding(judgement: Judgement) -> bool:
    flaws = judgement.flaws.values()
    return all(
        f.kind != "changed" and (not f.problem or f.problem.kind == "error")
        for f in flaws
    )
