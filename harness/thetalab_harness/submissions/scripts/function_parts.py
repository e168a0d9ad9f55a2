"""Judge a part whose results are functions, by calling them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice, permutations, product
from typing import Any

import numpy as np

from ...bridge.calls import Problem, Reply
from ...bridge.values import Value
from ...verify.check import Arguments
from ..comparison import shown
from ..errors import UNDEFINED, of_error
from ..exercises import Part
from ..running.messages import Function
from ..source_files import plain_name
from ..verdict import Remark, not_done, wrong
from .examination import Examination, Mode, Reading
from .findings import (
    Finding,
    Findings,
    called,
    known_results,
    mistakes_for,
    said,
    undecided,
    with_values,
)
from .guesses import columns_of, is_equal, is_hinted
from .model import ScriptModel, Values
from .named import Found
from .runs import FEW_NUMBERS, Column, Run, as_argument, is_number, is_numeric
from .spots import Spot

POINTS, MOST_ORDERS, MOST_FUNCTIONS = 6, 60, 16
# We do not call a function with such words in it, unless it has the result's name.
RISKY = re.compile(
    r"rand.*|.*rnd|rvs|default_rng|normal|while|until|input|plot|plt|roots"
)


@dataclass
class Calls:
    """What one of the student's functions gave in each run."""

    spot: Spot
    stop: Spot  # where the runs ended, and the calls were made
    is_understood: bool  # whether we know what each of its parameters is
    takes_more: bool  # than the course's arguments
    runs: list[Run] = field(default_factory=list)
    replies: list[list[list[Reply]]] = field(default_factory=list)  # by run and order


class FunctionPart:
    """The test of one such part, under one reading."""

    def __init__(
        self, examination: Examination, part: Part, reading: Reading, earlier: Findings
    ) -> None:
        self.examination, self.part, self.reading = examination, part, reading
        self.script, self.exercise = examination.script, examination.exercise
        self.model, self.inputs = (
            examination.model_for(reading),
            examination.inputs(part),
        )
        known = known_results(examination, earlier)
        self.links = {n: known[n] for n in examination.links(part) if n in known}
        self.arguments = examination.models.inputs(self.exercise, part.arguments)
        self.points = [
            self._rounded(case.arguments)
            for case in examination.models.cases(self.arguments, POINTS)
        ]
        self.cases = examination.cases(self.inputs, 3)

    def _rounded(self, arguments: Arguments) -> Arguments:
        """The arguments with fewer digits for the messages, if their ranges allow."""
        short = {
            n: float(f"{v:.3g}") for n, v in arguments.items() if isinstance(v, float)
        }
        return arguments | short if self.arguments.allows(short) else arguments

    def judge(self) -> Finding:
        """Each result must be some function of the script."""
        tried, matched = list[Calls](), dict[str, Found]()
        for calls in self._all_calls():
            tried += calls
            for name, each in product(self.part.result, calls):
                if name not in matched and self._matches(name, each, self.model):
                    matched[name] = Found("named", [Column(each.spot)])
            if len(matched) == len(self.part.result):
                return Finding("pass", None, matched)

        findings, right = [], {each.spot for each in matched.values()}
        for name in (name for name in self.part.result if name not in matched):
            named = [e for e in tried if e.spot.name == name]
            hinted = [
                e for e in tried if is_hinted(self.exercise, name, Column(e.spot))
            ]
            # What is passed to another exercise's function is meant as one of them.
            passed = [
                e
                for e in tried
                if e.spot.is_aside
                and self._reads_givens(e)
                and not self._is_any_result(e)
            ]
            meant = [
                each
                for each in named or hinted or passed
                if named or each.spot not in right
            ]
            findings.append(
                self._wrong(name, meant, is_proven=bool(matched))
                if meant
                else Finding("missing", lacking=[name])
            )
        order = ("fail", "inconclusive", "missing")
        finding = min(findings, key=lambda each: order.index(each.result))
        finding.lacking = [name for each in findings for name in each.lacking]
        return finding

    def _reads_givens(self, calls: Calls) -> bool:
        """True if a function's code names a variable that goes into the part."""
        reads = self.script.submission.reach(calls.spot.reads)
        return any(each.spot.name in reads for each in self.links.values())

    def _is_any_result(self, calls: Calls) -> bool:
        return any(self._matches(name, calls, self.model) for name in self.part.result)

    # Making the calls.

    def _all_calls(self) -> Iterator[list[Calls]]:
        """The functions in groups, between which the script has run a loop."""
        script, spots = self.script, self._function_spots()
        links = [each.spot for each in self.links.values()]
        steps = max(map(script.steps, links), default=0)
        for _, alike in groupby(spots, lambda spot: max(script.steps(spot), steps)):
            group = list(alike)
            stop = max([*group, *links], key=script.position.__getitem__)
            key = (self.part, *group)
            if key not in self.examination.function_calls:
                self.examination.function_calls[key] = self._call(group, stop)
            yield self.examination.function_calls[key]

    def _function_spots(self) -> list[Spot]:
        script, found = self.script, list[Spot]()
        for spot in script.passed:
            if isinstance(script.value(spot), Function) and spot.kind != "parameter":
                names = script.submission.reach(spot.reads)
                is_telling = any(
                    is_hinted(self.exercise, n, Column(spot)) for n in self.part.result
                )
                is_safe = not any(RISKY.fullmatch(name) for name in names)
                if is_telling or (
                    is_safe
                    and len(found) < MOST_FUNCTIONS
                    and not spot.kind.startswith("after")
                ):
                    found.append(spot)
        return found

    def _call(self, spots: Sequence[Spot], stop: Spot) -> list[Calls]:
        examination, script = self.examination, self.script
        is_live = all(examination.is_live(*each) for each in self.links.items())
        mode: Mode = "steered" if is_live else "model's results"
        jobs = examination.jobs(self.part, self.cases, mode, self.links)
        links = [each.spot for each in self.links.values()]
        before = examination.observe(links, jobs) if links else [Run() for _ in jobs]
        between = [c.spot for c in self._later_counts(stop)]

        found: dict[Spot, Calls] = {}
        for job, case, first in zip(jobs, self.cases, before, strict=True):
            known = self.model.constants | examination.set_roots(case, self.inputs)
            givens = examination.givens(first, self.links, known) or known
            values = {n: as_argument(v, script.language) for n, v in givens.items()}
            orders = {spot: self._orders(spot, values) for spot in spots}
            calls = {
                spot: [
                    self._arguments(order, values, point)
                    for order in each
                    for point in self.points
                ]
                for spot, (each, _) in orders.items()
            }
            [run] = script.run(
                [*links, *between, stop], [job], FEW_NUMBERS, calls=calls
            )
            for spot, (each, is_understood) in orders.items():
                if each:
                    takes_more = len(each[0]) > len(self.points[0])
                    own = found.setdefault(
                        spot, Calls(spot, stop, is_understood, takes_more)
                    )
                    replies, size = run.calls.get(spot.number, []), len(self.points)
                    own.runs.append(run)
                    own.replies.append(
                        [replies[k * size : (k + 1) * size] for k in range(len(each))]
                    )
        return list(found.values())

    def _orders(self, spot: Spot, values: Values) -> tuple[list[list[str]], bool]:
        """What a function's parameters may stand for, and whether that is certain."""
        own, parameters = (
            list(self.points[0]),
            spot.parameters or self.script.value(spot).parameters,
        )
        if len(parameters) <= len(own):
            return [own], True

        def meaning(parameter: str) -> str:
            patterns = self.exercise.other_names
            fitting = (
                n
                for n in values
                if re.fullmatch(patterns.get(n, "$^"), plain_name(parameter))
                or plain_name(n) == plain_name(parameter)
            )
            return parameter if parameter in (*own, *values) else next(fitting, "")

        order = list(map(meaning, parameters))
        for name in (name for name in own if name not in order):
            if "" not in order:
                return [], False
            order[order.index("")] = name
        rest = [name for name in values if name not in order]
        orders = []
        for chosen in map(
            iter, islice(permutations(rest, order.count("")), MOST_ORDERS)
        ):
            orders.append([name or next(chosen) for name in order])
        return orders or [own], "" not in order and len(set(order)) == len(order)

    def _arguments(
        self, order: Sequence[str], values: Values, point: Values
    ) -> list[Value]:
        language = self.script.language
        return [
            self.arguments.given(n, point[n], language) if n in point else values[n]
            for n in order
        ]

    def _later_counts(self, stop: Spot) -> list[Column]:
        """Later whole numbers, which a function may use in place of the given ones."""
        script, spots = self.script, [each.spot for each in self.links.values()]
        start = max(
            (script.position[spot] for spot in spots), default=len(script.passed)
        )
        later = [
            s
            for s in script.passed[start + 1 : script.position[stop] + 1]
            if s.name and s.kind != "parameter"
        ]
        last = {spot.name: spot for spot in later}
        columns = (
            c
            for c in columns_of(script, last.values())
            if is_number(c.of(script.first))
        )
        return [c for c in columns if c.of(script.first).real % 1 == 0][-12:]

    # Comparing them.

    def _givens(self, calls: Calls) -> Iterator[list[Values]]:
        """Each choice of values that the function may have used, for each run."""
        examination, later = self.examination, self._later_counts(calls.stop)

        def choices(name: str) -> list[Column | None]:
            others = [other for other in self.links if other != name]
            fitting = [
                c
                for c in later
                if not any(is_hinted(self.exercise, o, c) for o in others)
            ]
            fitting.sort(key=lambda column: not is_hinted(self.exercise, name, column))
            own = [self.links[name].columns[0]] if name in self.links else []
            omitted = [None] if name in self.exercise.may_omit else []
            return [*own, *omitted, *([] if calls.takes_more else fitting)]

        names = examination.links(self.part)
        owns = [
            examination.own_values(self.reading, spot)
            for spot in (calls.stop, calls.spot)
        ]
        owns += (
            [examination.own_values(Reading(), calls.stop)] if calls.takes_more else []
        )
        for own in {repr(each): each for each in owns}.values():
            for columns in product(*map(choices, names)):
                links = {
                    n: Found("named", [c])
                    for n, c in zip(names, columns, strict=True)
                    if c
                }
                givens = [
                    examination.givens(
                        run, links, own | examination.set_roots(case, self.inputs)
                    )
                    for case, run in zip(self.cases, calls.runs, strict=False)
                ]
                if all(each is not None for each in givens):
                    yield givens  # type: ignore[misc]

    def _right(
        self, name: str, model: ScriptModel, givens: Sequence[Values]
    ) -> list[Any]:
        language = model.script.language
        arguments = [
            [self.arguments.given(n, v, language) for n, v in p.items()]
            for p in self.points
        ]
        return [
            self._table(name, each) for each in model.calls(name, givens, arguments)
        ]

    def _table(self, name: str, values: Sequence[Value]) -> Any:
        """A row for each point, less the first row if a constant may be added."""
        if len(values) != len(self.points) or not all(
            is_numeric(v) and v.size for v in values
        ):
            return None
        if any(
            self.examination.array_size(e.columns[0]) > 1 for e in self.links.values()
        ):
            values = [np.asarray(value.flat[0]) for value in values]
        if len({value.size for value in values}) > 1:
            return None
        table = np.array([value.ravel() for value in values])
        with np.errstate(all="ignore"):
            return table - table[0] if name in self.part.up_to_a_constant else table

    def _theirs(self, name: str, replies: Sequence[Reply]) -> Any:
        return self._table(name, [next(iter(reply.outputs), None) for reply in replies])

    def _matches(self, name: str, calls: Calls, model: ScriptModel) -> bool:
        by_order = [
            [self._theirs(name, r) for r in order]
            for order in zip(*calls.replies, strict=False)
        ]
        by_order = [
            each
            for each in by_order
            if all(t is not None and np.isfinite(t).all() for t in each)
        ]
        # A function that is given the free variables may be right for any reading.
        models = (
            [model, self.examination.model]
            if calls.takes_more and model is self.model
            else [model]
        )
        for each, givens in (
            product(models, list(self._givens(calls))) if by_order else ()
        ):
            [first] = self._right(name, each, givens[:1])
            for tables in (
                t
                for t in by_order
                if first is not None and is_equal(self.part, first, t[0])
            ):
                right = self._right(name, each, givens)
                if all(
                    r is not None and is_equal(self.part, r, t)
                    for r, t in zip(right, tables, strict=True)
                ):
                    return True
        return False

    def _wrong(self, name: str, meant: Sequence[Calls], is_proven: bool) -> Finding:
        """The finding for a result that no function matches, though some are meant to.

        If another result is right, it `is_proven` which values the functions use.
        """

        def is_blank(calls: Calls) -> bool:
            values = [r.outputs[0] for r in calls.replies[0][0] if r.outputs]
            return bool(values) and all(
                v is None or (is_numeric(v) and np.isnan(v).all()) for v in values
            )

        calls = next((each for each in reversed(meant) if not is_blank(each)), None)
        if not calls and not set(meant[-1].spot.reads) & set(
            self.script.submission.assigned
        ) - {*self.points[0], name}:
            return said(not_done(self.part))
        calls = calls or meant[-1]
        what = called(self.examination, name, Column(calls.spot))
        givens = next(self._givens(calls), None)
        has_arrays = any(
            self.examination.array_size(e.columns[0]) > 1 for e in self.links.values()
        )
        if (
            not (
                calls.is_understood and givens and all(run[0] for run in calls.replies)
            )
            or has_arrays
        ):
            return undecided(
                self.part,
                f"We cannot tell which values {what} uses, so it was not judged.",
            )
        problems = (reply.problem for run in calls.replies for reply in run[0])
        if problem := next(filter(None, problems), None):
            return said(self._error(problem, what, calls))
        is_named = all(each.how == "named" for each in self.links.values())
        if is_proven or is_named or calls.takes_more or self._reads_givens(calls):
            return Finding("fail", lambda: self._difference(name, calls, givens, what))
        remark = self._difference(name, calls, givens, what)
        if remark.mistake in (each.name for each in self.exercise.mistakes):
            return said(remark)
        return undecided(
            self.part, f"{what} is not right for the values that we took it to use."
        )

    def _error(self, problem: Problem, what: str, calls: Calls) -> Remark:
        script = self.script
        remark = of_error(
            problem,
            f"Called with one number, {what}",
            script.submission,
            script.program.staged,
            self.part.name,
        )
        undefined = UNDEFINED.search(problem.message)
        # Python looks a name up at the call, which we may have made too early.
        is_early = (
            undefined
            and script.language == "python"
            and undefined[1] in script.submission.assigned
        )
        if is_early or calls.takes_more:
            return Remark("inconclusive", remark.text, remark.mistake, self.part.name)
        return remark

    def _difference(
        self, name: str, calls: Calls, givens: Sequence[Values], what: str
    ) -> Remark:
        language = self.script.language
        tables = self._right(name, self.model, givens)
        text = f"{what} does not give one number for each call."
        for given, right, replies in zip(givens, tables, calls.replies, strict=True):
            theirs = self._theirs(name, replies[0])
            if right is None or theirs is None:
                continue
            rows = [
                k
                for k in range(len(right))
                if not is_equal(self.part, right[k], theirs[k])
            ]
            if rows:
                row, start = (
                    rows[0],
                    with_values(
                        self.examination,
                        {n: v for n, v in given.items() if n in self.part.given_names},
                    ),
                )
                first, own = (
                    ", ".join(shown(v, language) for v in self.points[k].values())
                    for k in (0, row)
                )
                less = (
                    f" - {name}({first})" if name in self.part.up_to_a_constant else ""
                )
                text = (
                    f"{what} is wrong. {start}{name}({own}){less} should be "
                    f"{shown(right[row], language)}, but it is "
                    f"{shown(theirs[row], language)}."
                )
                break
        known = mistakes_for(self.examination, self.part, self.reading)
        mistake = next(
            (m for m, model in known if self._matches(name, calls, model)), None
        )
        return wrong(self.part.name, text, mistake, f"wrong {name}")
