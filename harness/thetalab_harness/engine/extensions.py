"""Cases beyond the usual ones, which reach the lines that those do not.

The user did not ask for them, so one that the reference refuses proves nothing.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from ..bridge.calls import Reply
from ..inputs.base import count_elements
from ..verify.check import Arguments
from .boundaries import arguments_at_boundaries
from .plan import Plan
from .sides import ROLES, Case, Extension
from .tally import Tally
from .trials import Contest, Trial

LARGE_SIZES = (7, 9, 12, 17, 24, 40, 70, 130, 300, 1100)
CHECKPOINTS = (9, 17, 24, 130, 1100)  # the cost is looked at before sizes exceed these
LARGE_ELEMENTS = 5000  # in the arguments or the results of a large case
THRESHOLD_ELEMENTS = 300_000  # where the code itself names such a size
AFFORDABLE_SECONDS = 1.5  # of CPU time that a large case is expected to take

Answer = tuple[Case, Reply]  # of the reference


class Extensions:
    """Chooses and runs these cases, guided by the tally so far."""

    def __init__(self, contest: Contest, plan: Plan, tally: Tally) -> None:
        self.contest, self.plan, self.tally = contest, plan, tally
        self.inputs = contest.inputs
        self._rng = np.random.Generator(np.random.PCG64([plan.seed, 1]))
        self._broken: list[Trial] = []
        self._reference_gave_up = False  # in the last batch, by a time-out or a crash

    def batches(self) -> Iterator[list[Trial]]:
        """The caller adds each batch to the tally before it asks for the next."""
        for kind in (
            self._omitted,
            self._small,
            self._large,
            self._thresholds,
            self._boundaries,
        ):
            for trials in kind():
                yield self._broken or trials

    @property
    def _room(self) -> int:
        """How many more cases the plan allows."""
        return max(self.plan.cases - self.tally.cases, 0)

    def _answers(
        self, drawn: Sequence[Arguments], extension: Extension
    ) -> list[Answer]:
        """The cases that the reference accepts, with its replies."""
        cases = [Case(a, int(self._rng.random() * 2**32), extension) for a in drawn]
        replies = self.contest.submit("reference", cases, measured=True).result()
        self._reference_gave_up = any(
            r.problem and r.problem.ends_process for r in replies
        )
        answers = list(zip(cases, replies, strict=True))
        for case, reply in answers:
            refusal = Trial(case, {"reference": reply, "candidate": Reply()})
            if (
                reply.problem
                and reply.problem.kind in ("error", "load")
                and self.plan.is_broken(refusal)
            ):
                self._broken = [refusal]  # as when a helper is missing
        return [(case, reply) for case, reply in answers if not reply.problem]

    def _trials(self, answers: Sequence[Answer]) -> list[Trial]:
        cases = [case for case, _ in answers]
        replies = self.contest.submit("candidate", cases, measured=True).result()
        return [
            self.contest.trial(case, own, reply, learns=True)
            for (case, own), reply in zip(answers, replies, strict=True)
        ]

    def _omitted(self) -> Iterator[list[Trial]]:
        """Calls without their last arguments.

        Even one fixed call has room for these.
        """
        if not self.plan.has_defaults or self.contest.conventions.allows(
            "defaults", ""
        ):
            return
        drawn = [
            self.inputs.draw(self._rng, k) for k in range(min(self._room // 20, 7) + 1)
        ]
        shorter = [
            dict(islice(arguments.items(), kept))
            for arguments in drawn
            for kept in reversed(range(self.plan.fewest_arguments, len(arguments)))
        ]
        answers = self._answers(shorter, "omitted")
        if self.contest.sides["reference"].language == "octave":
            # Octave also does without an argument that it happens not to need.
            usual = self.tally.ran["reference"]
            answers = [(case, reply) for case, reply in answers if reply.ran - usual]
        yield self._trials(answers[: max(self._room // 3, len(drawn[0]))])

    def _small(self) -> Iterator[list[Trial]]:
        """Sizes 0 and 1 count only if the reference has a line for them."""
        if not (self.plan.has_branches or self.plan.asks_if_empty):
            return
        drawn = [
            self.inputs.with_sizes(sizes, style, self._rng, LARGE_ELEMENTS)
            for style in ("any", "halves")
            for size in (0, 1)
            for sizes in self._ways_to_have(size)
        ]
        drawn += self.inputs.with_empty_texts(self._rng)
        answers = [
            (case, reply)
            for case, reply in self._answers(list(filter(None, drawn)), "small")
            if reply.ran - self.tally.ran["reference"]
            or (self.plan.asks_if_empty and _has_an_empty_argument(case))
        ]
        yield self._trials(answers[: math.ceil(self._room / 3)])

    def _ways_to_have(self, size: int) -> list[dict[str, int]]:
        """Each free size alone, and then all of them together."""
        names = self.inputs.free_sizes
        ways = [{name: size} for name in names]
        return [*ways, dict.fromkeys(names, size)] if len(names) > 1 else ways

    def _large(self) -> Iterator[list[Trial]]:
        """Sizes grow in stages, so that code with a steep cost stops them in time."""
        thresholds = (
            c for c in self.plan.constants.thresholds if 5 < c <= THRESHOLD_ELEMENTS
        )
        named = {int(c) + k for c in thresholds if c.is_integer() for k in (0, 1)}
        named = set(sorted(named)[: self._room // 4])
        usual: Sequence[int] = LARGE_SIZES if self._room >= 60 else LARGE_SIZES[1::2]
        if self.plan.constants.words & {"perms", "permutations"}:
            usual = LARGE_SIZES[:1]  # 12 items would take more memory than there is
        sizes = sorted({*usual, *named})
        last, seconds, elements = 6, 0.0, 1

        def is_affordable(size: int) -> bool:
            growth = size / last
            if size in named:
                return (
                    seconds * growth**2 <= 2 * AFFORDABLE_SECONDS
                    and elements * growth <= 1e6
                )
            return (
                seconds * growth**3 <= AFFORDABLE_SECONDS and elements <= LARGE_ELEMENTS
            )

        while self.inputs.free_sizes and (stage := list(filter(is_affordable, sizes))):
            checkpoint = next((c for c in CHECKPOINTS if c >= stage[0]), stage[0] + 1)
            stage = [size for size in stage if size <= checkpoint]
            sizes = [size for size in sizes if size > stage[-1]]
            drawn = [
                a for size in stage for a in self._of_large_size(size, size in named)
            ]
            trials = self._trials(self._answers(drawn[: self._room], "large"))
            yield [trial for trial in trials if not _is_out_of_memory(trial)]
            if self._reference_gave_up:
                return
            if trials:
                before = seconds
                seconds = max(
                    seconds, *(r.seconds for t in trials for r in t.replies.values())
                )
                elements = max(
                    count_elements(t.replies["reference"].outputs) for t in trials
                )
                if (
                    seconds > 0.03
                    and seconds > max(before, 1e-3) * (stage[-1] / last) ** 5
                ):
                    return  # the cost grows faster than the usual powers of the size
                last = stage[-1]

    def _of_large_size(self, size: int, is_named: bool) -> list[Arguments]:
        ways = self._ways_to_have(size)
        if is_named:
            chosen = [(way, "any") for way in ways]
        else:
            turn = LARGE_SIZES.index(size)
            styles = enumerate(("any", "few", "spike"), turn)
            chosen = [(ways[k % len(ways)], style) for k, style in styles]
        drawn = (
            self.inputs.with_sizes(
                way,
                style,
                self._rng,
                THRESHOLD_ELEMENTS if is_named and len(way) == 1 else LARGE_ELEMENTS,
            )
            for way, style in chosen
        )
        return list(filter(None, drawn))

    def _thresholds(self) -> Iterator[list[Trial]]:
        """Values beyond an undeclared range count if they reach a new line."""
        if self.plan.has_lines_left(self.tally):
            drawn = list(islice(self.inputs.beyond_usual_ranges(self._rng), 100))
            trials = self._trials(self._answers(drawn, "threshold"))
            ran = self.tally.ran
            new = [t for t in trials if any(t.replies[r].ran - ran[r] for r in ROLES)]
            yield new[: self._room]

    def _boundaries(self) -> Iterator[list[Trial]]:
        """Cases on either side of the place where a branch changes."""
        if not self.tally.has_a_difference:
            drawn = arguments_at_boundaries(
                self.contest, self.tally.usual, self._room // 4
            )
            yield self._trials(self._answers(drawn, ""))


def _has_an_empty_argument(case: Case) -> bool:
    return any(
        value.size == 0 if isinstance(value, np.ndarray) else value in ("", [])
        for value in case.arguments.values()
    )


def _is_out_of_memory(trial: Trial) -> bool:
    return any("MemoryError" in each.identifier for each in trial.problems.values())
