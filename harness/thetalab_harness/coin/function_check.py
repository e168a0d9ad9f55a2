"""The check of one function of the twins: its calls, its reference and its rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from ..bridge.calls import Call, Reply, Script
from ..bridge.languages import Language, near, read_source
from ..bridge.values import as_typed, literal
from ..verify.check import Arguments, Case, Diagnosis, Flaw, Judgement, Results
from ..verify.expected import Expected, Fields
from . import cases
from .function_spec import FunctionSpec
from .mistakes import WrongAnswer, name_error, name_mistake

MOST_NUMBERS = 20  # on a line; a larger case is left to the replay command


@dataclass(kw_only=True, eq=False)
class FunctionCheck(FunctionSpec):
    """The check of one function against its exact reference."""

    @cached_property
    def landmarks(self) -> list[Arguments]:
        return cases.landmarks(self)

    def planned(self) -> int:
        drawn = self.random_cases * (cases.THOROUGH if self.plan.thorough else 1)
        return self.plan.cases or len(self.landmarks) + drawn

    def batches(self) -> Iterator[list[Case]]:
        return cases.batches(self, self.landmarks)

    def call(self, case: Case, language: Language) -> Call | Script:
        code = case.code or self.code(case.arguments)
        return Call(
            code.text(language), {n: as_typed(v) for n, v in case.arguments.items()}
        )

    def is_slow(self, arguments: Arguments) -> bool:
        reach = {name: domain.reach for name, domain in self.domains.items()}
        return any(
            np.any(v >= 10 * reach[n])
            for n, v in arguments.items()
            if reach[n] < np.inf
        )

    def is_plain_at_zero(self, argument: str) -> bool:
        return argument.endswith("mu")

    def smaller(self, case: Case, flaw: Flaw) -> Iterator[Arguments]:
        """One case of several, or the vectors all cut to the same part."""
        arguments = case.arguments
        if self.shape(arguments):
            yield self.one_case(arguments, flaw.index)
        length = max((len(v) for v in arguments.values() if np.ndim(v) == 1), default=0)
        half = (length + 1) // 2
        for ends in ((0, 1), (0, 2), (0, half), (half, None), (1, None), (0, -1)):
            if 0 < len(range(length)[slice(*ends)]) < length:
                yield {
                    name: value[slice(*ends)] if np.shape(value) == (length,) else value
                    for name, value in arguments.items()
                }

    def results(self, replies: Mapping[Language, Reply]) -> Mapping[Language, Results]:
        found = {side: reply.outputs[0] for side, reply in replies.items()}
        fields = {s: v if isinstance(v, dict) else {"": v} for s, v in found.items()}
        if self.exact_forms:
            return fields
        return {s: {k: _as_array(v) for k, v in f.items()} for s, f in fields.items()}

    def problem(self, arguments: Arguments, results: Results) -> Arguments:
        """All that the reference must be told."""
        return self.completed(arguments)

    def expect(self, case: Case, results: Results) -> Fields:
        return self.solve(self.problem(case.arguments, results))

    def solve(self, problem: Arguments) -> Fields:
        names, shape = self.arrays(problem), self.shape(problem)
        if len(shape) < 2 or self.reference_needs_results:
            answer = self.reference(**problem)
            return {"": answer} if isinstance(answer, Expected) else answer

        # A large grid repeats a few cases, and each is solved once.
        rows = np.stack(np.broadcast_arrays(*(problem[name] for name in names)), -1)
        keys = np.ascontiguousarray(rows).view(f"V{8 * len(names)}").ravel()
        _, first, which = np.unique(keys, return_index=True, return_inverse=True)
        columns = rows.reshape(-1, len(names))[first].T
        fields = self.solve(problem | dict(zip(names, columns, strict=True)))
        return {name: right[which.reshape(shape)] for name, right in fields.items()}

    def form_flaw(self, judgement: Judgement, side: Language) -> Flaw | None:
        for path, right in judgement.expected[side].items() if self.exact_forms else ():
            got, shape = judgement.results[side][path], right.value.shape
            if got.dtype != float and (side, got.dtype) != ("python", int):
                return Flaw("type", path, detail=f"{got.dtype}, and not real doubles")
            if side == "octave" and len(shape) < 2:
                shape = (right.value.size, 1) if self.column else (1, right.value.size)
            if got.shape != shape:
                return Flaw("shape", path, detail=f"{got.shape}, and not {shape}")
        return None

    def text_flaw(self, judgement: Judgement, side: Language) -> Flaw | None:
        if not (text := judgement.replies[side].printed.strip()):
            return None
        line, echo = text.splitlines()[0][:60], re.match(r"(\w+) =", text)
        what = f"the variable {echo[1]}" if echo else repr(line)
        detail = f"prints {what}, and should print nothing"
        return Flaw(
            "text", echo[1] if echo else "", 0, detail, line=line, echoed=bool(echo)
        )

    def diagnose(self, failures: Sequence[Judgement], side: Language) -> Diagnosis:
        first = failures[0].flaws[side]
        if problem := first.problem:
            text = problem.message
            for file, line in problem.places[:1]:
                text += "\n" + "".join(read_source(file).split("\n")[line - 1 : line])
            mistake = name_error(text)
        else:
            alike = [
                self.wrong_answer(each, side, first.path)
                for each in failures
                if (flaw := each.flaws.get(side))
                and (flaw.kind, flaw.path) == ("value", first.path)
                if not self.shape(each.case.arguments)
            ]
            mistake = name_mistake(alike)
        if mistake:
            return Diagnosis(mistake.name, mistake.hint)
        outline, only = self.plan.folders.outlines()[side], self.plan.only
        left_out = [
            n for n in outline.reach(self.name) if n in outline.public - set(only)
        ]
        if only and left_out and first.kind == "value" and self.signature:
            return Diagnosis(
                hint=f"It calls {', '.join(left_out)}, which --only left out."
            )
        return Diagnosis()

    def wrong_answer(
        self, failure: Judgement, side: Language, path: str
    ) -> WrongAnswer:
        results = failure.results[side]
        got = np.reshape(results[path], failure.expected[side][path].value.shape)
        problem = self.problem(failure.case.arguments, results)
        quantity = f"{self.name}.{path}" if path else self.name
        return WrongAnswer(quantity, problem, got, lambda **p: self.solve(p)[path])

    def written(self, case: Case, language: Language) -> str:
        """The call as a user would type it."""
        values = {n: literal(as_typed(v), language) for n, v in case.arguments.items()}
        return (case.code or self.code(values)).text(language).format(**values)

    def reproduction(self, case: Case, language: Language) -> str:
        if sum(map(np.size, case.arguments.values())) > MOST_NUMBERS:
            return "(too long to show: use the replay command)"
        folder, written = self.plan.folders[language], self.written(case, language)
        if language == "octave":
            path = literal(str(near(folder)), "octave")
            return f"addpath({path}); format long; {written}"
        steps, installed = (
            ["import numpy as np"] * ("np." in written),
            find_spec("thetalab"),
        )
        if not installed or Path(str(installed.origin)).resolve().parent != folder:
            steps += [f"import sys; sys.path.insert(0, {str(near(folder.parent))!r})"]
        if folder.name != "thetalab":
            steps += [f"sys.modules['thetalab'] = __import__({folder.name!r})"]
        return "; ".join([*steps, "from thetalab import *", f"print({written})"])

    def replay(self) -> str:
        return self.plan.replay(self.name)


def _as_array(value: Any) -> Any:
    """Where types do not count, a list of numbers will do."""
    listed = isinstance(value, (list, tuple))
    flat = listed and all(isinstance(x, np.ndarray) and x.size == 1 for x in value)
    return np.array([x.item() for x in value]) if flat else value
