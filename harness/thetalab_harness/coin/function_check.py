"""The check of one function of the twins: its calls, its reference and its rules."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator

from ..bridge.calls import Call, Reply, Script
from ..bridge.languages import Code, Language, near, read_source
from ..bridge.values import as_typed, literal
from ..verify.check import Arguments, Case, Check, Diagnosis, Flaw, Judgement, Results
from ..verify.expected import Expected, Fields
from ..verify.pair import Pair
from . import cases
from .domains import Domain
from .mistakes import WrongAnswer, name_error, name_mistake
from .plan import Plan

MOST_NUMBERS = 20  # on a line; a larger case is left to the replay command


@dataclass(kw_only=True, eq=False)
class FunctionCheck(Check):
    name: str
    signature: Mapping[str, Domain]
    reference: Callable[..., Expected | Fields]
    draw: Callable[[Generator, int], Sequence[Arguments]]  # that many cases in all
    random_cases: int  # by default
    known: Sequence[Sequence[Any]]  # always tried; the first is the plainest
    small_integers: Sequence[Any] = ()  # arguments to try as int8 and as singles
    slow: Callable[[Generator], Sequence[Sequence[Any]]] = lambda _: ()  # --thorough
    defaults: Mapping[str, float | str] = field(default_factory=dict)  # or a name
    together: Callable[..., Any] = lambda **_: True  # a rule across arguments
    extra: Callable[["FunctionCheck"], Sequence[Case]] = lambda _: ()
    # Cases for the round values that moving one argument at a time cannot reach.
    more_landmarks: Callable[["FunctionCheck"], Iterable[Arguments]] = lambda _: ()
    column: bool = False  # whether Octave gives a vector as a column
    exact_forms: bool = True  # whether arrays, types and refusals are demanded
    by_keyword: bool = True  # whether Python's names for the arguments are
    plan: Plan = field(default_factory=Plan)

    @property
    def domains(self) -> Mapping[str, Domain]:
        """Every name that a case may set."""
        return self.signature

    @cached_property
    def landmarks(self) -> list[Arguments]:
        return cases.landmarks(self)

    def planned(self) -> int:
        drawn = self.random_cases * (cases.THOROUGH if self.plan.thorough else 1)
        return self.plan.cases or len(self.landmarks) + drawn

    def batches(self) -> Iterator[list[Case]]:
        return cases.batches(self)

    def code(self, arguments: Iterable[str], **special: Code) -> Code:
        """The call, with some arguments written in a special way."""
        given = [name for name in self.signature if name in arguments]
        written = [special.get(n) or Code(f"{{{n}}}", f"{{{n}}}") for n in given]
        return Code(
            *(f"{self.name}({', '.join(w[side] for w in written)})" for side in (0, 1))
        )

    def call(self, case: Case, language: Language) -> Call | Script:
        code = case.code or self.code(case.arguments)
        return Call(
            code.text(language), {n: as_typed(v) for n, v in case.arguments.items()}
        )

    def named(self, values: Sequence[Any]) -> Arguments:
        return {
            name: np.array(value, float) if np.ndim(value) else float(value)
            for name, value in zip(self.domains, values, strict=False)
        }

    def case(self, arguments: Arguments) -> Case:
        return Case(
            arguments, size=max(np.prod(self.shape(arguments), dtype=int).item(), 1)
        )

    def arrays(self, arguments: Arguments) -> list[str]:
        return [
            n for n, d in self.domains.items() if d.form == "array" and n in arguments
        ]

    def shape(self, arguments: Arguments) -> tuple[int, ...]:
        """How the cases of one call are laid out."""
        return np.broadcast_shapes(
            *(np.shape(arguments[n]) for n in self.arrays(arguments))
        )

    def one_case(self, arguments: Arguments, index: int) -> Arguments:
        """The case that gave this element of the result."""
        shape = self.shape(arguments)
        position = index % max(int(np.prod(shape)), 1)
        return arguments | {
            name: float(np.broadcast_to(arguments[name], shape).flat[position])
            for name in self.arrays(arguments)
        }

    def completed(self, arguments: Arguments) -> Arguments:
        complete = dict(arguments)
        for name, default in self.defaults.items():
            complete.setdefault(name, complete.get(str(default), default))
        return complete

    def allows(self, arguments: Arguments) -> bool:
        apart = all(self.domains[name].allows(v) for name, v in arguments.items())
        return apart and bool(np.all(self.together(**arguments)))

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

    def diagnose(
        self, failures: Sequence[Judgement], side: Language, pair: Pair
    ) -> Diagnosis:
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
