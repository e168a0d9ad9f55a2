"""Judge a part whose results are random, by their distribution."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby, product
from typing import Any, NamedTuple

import numpy as np

from ...bridge.values import Value
from ..comparison import shown
from ..exercises import Part
from ..verdict import Remark, wrong
from .distributions import FALSE_ALARM, Evidence, features, strongest_evidence
from .examination import Examination, Mode, Reading, spread
from .findings import (
    Finding,
    Findings,
    called,
    error_before,
    known_results,
    mistakes_for,
    said,
    undecided,
    with_values,
)
from .model import ScriptModel, Values
from .named import Found
from .runs import ALL_NUMBERS, Column, Job, Run, is_numeric, key_of, varies

FIRST_RUNS, MORE_RUNS = 700, 2800  # the second only if the first give a suspicion
# Bounds on the chance of a score: below these, we make more runs, and give no hint.
SUSPICIOUS, UNLIKE = 0.3, 0.01
WIDENED_RUNS = 100
MOST_GROUPS = 7


class Pairs(NamedTuple):
    """Runs of the student's script, each with what went into it."""

    theirs: list[Values]
    givens: list[Values]
    groups: Any  # a number for each run; those in one group have similar given values


class RandomPart:
    """The test of one such part, under one reading."""

    def __init__(
        self, examination: Examination, part: Part, reading: Reading, earlier: Findings
    ) -> None:
        self.examination, self.part, self.reading = examination, part, reading
        self.script, self.inputs = examination.script, examination.inputs(part)
        self.model = examination.model_for(reading)
        known = known_results(examination, earlier)
        self.results = {name: known[name] for name in part.result if name in known}
        self.links = {n: known[n] for n in examination.links(part) if n in known}
        is_live = all(examination.is_live(*each) for each in self.links.items())
        to_set = {each.name for each in examination.exercise.inputs_to_set(part)}
        self.mode: Mode = (
            "steered" if is_live or to_set >= set(self.links) else "model's results"
        )
        self.cases = spread(examination.cases(self.inputs, 100))
        own = examination.own_values(reading, next(iter(self.results.values())).spot)
        self._own = [own | examination.set_roots(c, self.inputs) for c in self.cases]
        found = [*self.results.values(), *self.links.values()]
        self.spots = [c.spot for e in self.results.values() for c in e.columns]
        self.spots += [each.spot for each in self.links.values()]
        self.most = (
            1
            if all(e.columns[0].is_first and e.columns[0].key is None for e in found)
            else ALL_NUMBERS
        )

    def judge(self) -> Finding:
        """Pass if the results in any of their possible places are right."""
        findings = []
        for columns in list(product(*(e.columns for e in self.results.values())))[:4]:
            findings.append(self._judge(dict(zip(self.results, columns, strict=True))))
            if findings[-1].result == "pass":
                return findings[-1]
        if findings[0].result == "fail" and any(
            map(self._is_sorted, self.results.values())
        ):
            text = (
                f"The script keeps {self.part.title} in a sorted array, which hides "
                "its distribution."
            )
            return undecided(self.part, text)
        return findings[0]

    def _is_sorted(self, found: Found) -> bool:
        column = found.columns[0]
        if self.examination.array_size(column) < 5:
            return False
        values = column._replace(is_first=False).of(self.script.first).ravel().real
        return (
            bool(varies(values) or values.size > 2000)
            and len({*np.sign(np.diff(values))} - {0}) < 2
        )

    def _runs(
        self, count: int, seed: int, is_widened: bool = False
    ) -> list[tuple[int, Run]]:
        """About so many runs, each after the number of its case."""
        each = count // len(self.cases)
        jobs = [
            Job(seed + k, job.settings, each, is_widened)
            for k, job in enumerate(
                self.examination.jobs(self.part, self.cases, self.mode, self.links)
            )
        ]
        runs = self.examination.observe(self.spots, jobs, self.most)
        return [(k // each, run) for k, run in enumerate(runs)]

    def _judge(self, columns: Mapping[str, Column]) -> Finding:
        runs: list[tuple[int, Run]] = []
        for count, seed in ((FIRST_RUNS, 1000), (MORE_RUNS, 2000)):
            runs += self._runs(count, seed)
            if remark := self._impossible_result(columns, runs):
                return said(remark)
            pairs = self._pairs(columns, runs)
            evidence, table = self._compare(pairs, self.model)
            if not table:
                return undecided(
                    self.part,
                    f"Too few runs had the values that go into {self.part.title}.",
                )
            if evidence.is_beyond(FALSE_ALARM):
                return Finding("fail", partial(self._wrong, columns, pairs))
            if not evidence.is_beyond(SUSPICIOUS):
                break
        if remark := self._beyond_its_range(columns):
            return said(remark)
        return Finding("pass")

    def _givens(self, number: int, run: Run) -> Values | None:
        return self.examination.givens(run, self.links, self._own[number])

    def _with_values(self, givens: Values | None) -> str:
        shown = {n: v for n, v in (givens or {}).items() if n in self.part.given_names}
        return with_values(self.examination, shown)

    def _impossible_result(
        self, columns: Mapping[str, Column], runs: Sequence[tuple[int, Run]]
    ) -> Remark | None:
        """The remark for a run with an error, or with a result that cannot be right."""
        ranges = {each.name: each.range for each in self.part.within}
        for name, column in columns.items():
            values = [column.of(run) for _, run in runs]
            low, high = ranges.get(name, (-np.inf, np.inf))
            is_scalar = name in self.model.scalars

            for (number, run), value in zip(runs, values, strict=True):
                if _is_within(value, low, high, is_scalar):
                    continue
                start = self._with_values(self._givens(number, run))
                doing = f"{start}the script" if start else "The script"
                if remark := error_before(
                    self.examination, self.part, run, column.spot, doing
                ):
                    return remark
                needed = "a number" if is_scalar else "numbers"
                needed += f" from {low:g} to {high:g}" if name in ranges else ""
                text = (
                    f"{start}{called(self.examination, name, column)} must be "
                    f"{needed}, "
                    f"but in one run it is {shown(value, self.script.language)}."
                )
                return Remark("fail", text, f"impossible {name}", self.part.name)
        return None

    def _beyond_its_range(self, columns: Mapping[str, Column]) -> Remark | None:
        """The remark for a missing bound or a clipped draw, which rare numbers show."""
        ranges = {e.name: e.range for e in self.part.within if e.name in columns}
        runs = self._runs(WIDENED_RUNS, 3000, is_widened=True) if ranges else []
        for name, ends in ranges.items():
            column = columns[name]
            # Such numbers may leave a script with no draw that it can accept.
            done = [
                each
                for each in runs
                if is_numeric(x := column.of(each[1]))
                and x.size
                and not np.isnan(x).any()
            ]
            if remark := self._impossible_result({name: column}, done):
                return remark
            usual = [column.of(run).flat[0] for _, run in self._runs(FIRST_RUNS, 1000)]
            at_an_end = sum(column.of(run).flat[0] in ends for _, run in done)
            if at_an_end > WIDENED_RUNS / 5 and len(set(usual)) > 0.9 * len(usual):
                text = (
                    f"{called(self.examination, name, column)} is clipped to its "
                    "range. A value outside it must be drawn again."
                )
                return Remark("fail", text, f"clipped {name}", self.part.name)
        return None

    def _pairs(
        self, columns: Mapping[str, Column], runs: Sequence[tuple[int, Run]]
    ) -> Pairs:
        rows = [
            (k, run, g) for k, run in runs if (g := self._givens(k, run)) is not None
        ]
        groups = np.array([number for number, _, _ in rows])
        if rows and (read := [n for n in self.links if not self.examination.is_set(n)]):
            means = [np.real(given[read[0]]).sum() for _, _, given in rows]
            groups = np.argsort(np.argsort(means)) * MOST_GROUPS // len(rows)
        theirs: list[Values] = [
            {n: c.of(run) for n, c in columns.items()} for _, run, _ in rows
        ]
        return Pairs(theirs, [given for _, _, given in rows], groups)

    def _compare(
        self, pairs: Pairs, model: ScriptModel
    ) -> tuple[Evidence, dict[str, Any]]:
        """The evidence, and the features with a last row for the groups."""
        alike = [
            list(g)
            for _, g in groupby(pairs.givens, lambda e: list(map(key_of, e.values())))
        ]
        right = model.values(
            list(self.results), [e[0] for e in alike], list(map(len, alike))
        )
        kept = [
            k for k, each in enumerate(right) if all(map(is_numeric, each.values()))
        ]
        if len(kept) < FIRST_RUNS / 2:
            return Evidence(np.inf, 1, "", 0), {}
        table = features([side[k] for side in (pairs.theirs, right) for k in kept])
        return strongest_evidence(table, pairs.groups[kept]), table | {
            "": np.array(kept)
        }

    def _wrong(self, columns: Mapping[str, Column], pairs: Pairs) -> Remark:
        evidence, table = self._compare(pairs, self.model)
        in_group = pairs.groups[table[""]] == evidence.group
        theirs, right = (
            x[in_group] for x in np.reshape(table[evidence.feature], (2, -1))
        )
        givens = [pairs.givens[k] for k in table[""][in_group]]
        start = "" if varies(map(repr, givens)) else self._with_values(givens[0])
        name = next(
            (n for n in columns if evidence.feature.split()[-1] == n),
            next(iter(columns)),
        )
        text = (
            f"{start}{called(self.examination, name, columns[name])} has the wrong "
            f"distribution. In {len(theirs):,} runs, {evidence.feature} has the mean "
            f"{theirs.mean():.3g} and the standard deviation {theirs.std():.3g}; they "
            f"should be about {right.mean():.3g} and {right.std():.3g}."
        )
        scores = {
            mistake: self._compare(pairs, model)[0]
            for mistake, model in mistakes_for(
                self.examination, self.part, self.reading
            )
        }
        best = min(scores, key=lambda each: scores[each].score, default=None)
        mistake = best if best and not scores[best].is_beyond(UNLIKE) else None
        return wrong(self.part.name, text, mistake, f"wrong distribution of {name}")


def _is_within(value: Value, low: float, high: float, is_scalar: bool) -> bool:
    """True for numbers in a range, which NaN never is."""
    if not is_numeric(value):
        return False
    if is_scalar:
        return value.size == 1 and low <= value.item().real <= high
    return bool(((low <= value.real) & (value.real <= high)).all())
