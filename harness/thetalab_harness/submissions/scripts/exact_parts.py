"""Judge a part whose results follow from its given values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ...bridge.calls import Reply
from ...bridge.values import Value
from ...engine.nudges import DIRECTIONS
from ...engine.pairing import Leaf, leaves, output_of
from ...engine.sides import Case
from ...engine.tally import ENOUGH, Failure
from ...engine.trials import OUTSIDE, Contest, Trial
from ...inputs.base import arrays_in, is_whole
from ..comparison import conclude, difference, make_contest
from ..exercises import Part, Variant
from ..verdict import Remark, wrong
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
from .guesses import columns_of, is_equal, is_hinted
from .model import ScriptModel, Values
from .named import Found
from .runs import FAILED, Column, Run, is_numeric, key_of, varies
from .spots import Spot

# Where a result with another name is looked for first and then: within so many steps
# after its given values, and in so many cases.
SEARCHES = ((60, 80), (5000, 24))
MOSTLY = 0.6  # of the distinct cases; a column that is right in these is surely meant


@dataclass
class Attempt:
    """One way to give the script its values, and what it and the model then gave."""

    mode: Mode
    links: Mapping[str, Found]  # the earlier results that the model takes from the runs
    runs: list[Run]
    givens: list[Values | None]
    right: list[Values | None]  # None where the model has no answer

    @property
    def rows(self) -> list[int]:
        """The numbers of the runs that can be compared."""
        return [k for k, each in enumerate(self.right) if each]


def judge_exact(
    examination: Examination, part: Part, reading: Reading, earlier: Findings
) -> Finding:
    """Look further into the script only for a result that is not nearby."""
    for search in SEARCHES:
        test = ExactPart(examination, part, reading, earlier, search)
        finding = test.judge()
        if finding.result != "missing" or test.is_whole_script:
            break
    return finding


class ExactPart:
    """The test of one such part, under one reading."""

    def __init__(
        self,
        examination: Examination,
        part: Part,
        reading: Reading,
        earlier: Findings,
        search: tuple[int, int],
    ) -> None:
        self.examination, self.part, self.reading = examination, part, reading
        self.script, self.exercise = examination.script, examination.exercise
        self.model, self.inputs = (
            examination.model_for(reading),
            examination.inputs(part),
        )
        self.known = known = known_results(examination, earlier)
        # A student may have built on a wrong result, or may have done without it.
        self.unsound = [
            name
            for other, finding in earlier.items()
            if finding.result != "pass" and not other.arguments
            for name in other.result
            if name in known and (name in examination.links(part) or not other.random)
        ]
        names = dict.fromkeys([*examination.links(part), *self.unsound])
        self.links = {name: known[name] for name in names if name in known}
        cases = examination.cases(self.inputs, SEARCHES[0][1])
        # A script that makes many experiments at once takes long over each case.
        is_slow = any(
            examination.array_size(e.columns[0]) > 100 for e in self.links.values()
        )
        count = 3 if not part.given else SEARCHES[1][1] if is_slow else search[1]
        self.cases = list({id(each): each for each in spread(cases) + cases}.values())[
            :count
        ]
        self.nearby, self.is_whole_script = self._nearby_columns(search[0])
        own = [
            c
            for n in part.result
            if n in known
            for c in (*known[n].columns, *known[n].doubtful)
        ]
        columns = [
            *own,
            *self.nearby,
            *(each.columns[0] for each in self.links.values()),
        ]
        if self.nearby:  # to tell these from the results of the other parts
            last = max(self.script.position[each.spot] for each in self.nearby)
            others = (each.columns[0] for each in self._claimed)
            columns += [c for c in others if self.script.position[c.spot] <= last]
        self.spots = list(dict.fromkeys(column.spot for column in columns))

    @property
    def _claimed(self) -> list[Found]:
        """The variables of the script whose meaning is known."""
        return [*self.known.values(), *self.examination.roots.values()]

    def _nearby_columns(self, reach: int) -> tuple[list[Column], bool]:
        """Where a result with another name may be, and whether that is everywhere."""
        script, unnamed = (
            self.script,
            [n for n in self.part.result if n not in self.known],
        )
        if not unnamed:
            return [], False
        given = [self.known[n].spot for n in self.part.given_names if n in self.known]
        start = min(given, key=script.position.__getitem__, default=None)
        steps = max(map(script.steps, given), default=0)
        later = script.passed[script.position[start] if start else 0 :]
        found, has_seen_all = [], True
        for column in columns_of(script, later):
            hinted = any(is_hinted(self.exercise, name, column) for name in unnamed)
            if script.steps(column.spot) > 2 * steps + reach:
                has_seen_all = False
            elif not column.spot.is_aside or (hinted and column.spot.name):
                found.append(column)
        return found, has_seen_all

    def _first_if_repeated(self, name: str, column: Column) -> Column:
        """Beside arrays with one value for each experiment, a result is one too."""
        sizes = {self.examination.array_size(e.columns[0]) for e in self.links.values()}
        first = column._replace(is_first=name in self.model.scalars)
        size = self.examination.array_size(first)
        return first if size > 1 and size in sizes else column

    def judge(self) -> Finding:
        """Pass if any fair way of giving it values shows the results to be right."""
        failed = []
        for attempt in filter(self._is_telling, self._attempts()):
            finding = self._judge(attempt)
            if finding.result == "pass":
                return finding
            failed.append(finding)
        if failed:
            return failed[0]
        for name in (name for name in self.part.result if name in self.known):
            spot, run = self.known[name].spot, self.script.first
            if remark := error_before(
                self.examination, self.part, run, spot, "The script"
            ):
                return said(remark)
        return undecided(
            self.part,
            f"The values that go into {self.part.title} cannot be varied, so it was "
            "not tested.",
        )

    def _attempts(self) -> Iterator[Attempt]:
        """The ways in which the script may fairly be tested, the plainest first."""
        yield (steered := self._attempt("steered", self.links))
        for count in range(1, min(len(self.unsound), 3) + 1):
            for unused in combinations(self.unsound, count):
                links = {n: e for n, e in self.links.items() if n not in unused}
                yield self._attempt("steered", links)
        if self.links and (self.unsound or not self._is_telling(steered)):
            yield self._attempt("model's results", self.links)
        # A result may also be computed from what lies behind a value that we have set.
        is_set = any(map(self.examination.is_set, self.links))
        if is_set and self._is_mostly_wrong(steered):
            yield self._attempt("natural", self.links)

    def _attempt(
        self,
        mode: Mode,
        links: Mapping[str, Found],
        cases: Sequence[Case] = (),
        model: ScriptModel | None = None,
    ) -> Attempt:
        examination, cases = self.examination, cases or self.cases
        jobs = examination.jobs(self.part, cases, mode, self.links)
        runs = examination.observe(self.spots, jobs)
        own = examination.own_values(self.reading, self._last_spot)
        givens: list[Values | None] = [
            examination.givens(
                run, links, own | examination.set_roots(case, self.inputs)
            )
            for case, run in zip(cases, runs, strict=True)
        ]
        usable = [each for each in givens if each is not None]
        answers = iter((model or self.model).values(self.part.result, usable))
        right = [None if each is None else next(answers) for each in givens]
        right = [each if each and _is_an_answer(each) else None for each in right]
        return Attempt(mode, links, runs, givens, right)

    @property
    def _last_spot(self) -> Spot:
        results = [self.known[n].spot for n in self.part.result if n in self.known]
        given = [each.spot for each in self.links.values()]
        return max(results or given or self.spots, key=self.script.position.__getitem__)

    def _is_telling(self, attempt: Attempt) -> bool:
        """False if there is too little to compare, or if a constant would be right."""
        results = [repr(attempt.right[k]) for k in attempt.rows]
        return len(results) >= ENOUGH * len(attempt.runs) and (
            varies(results) or not self.links
        )

    def _share_right(self, attempt: Attempt, name: str, column: Column) -> float:
        """Of the distinct cases, in which a column has the model's value."""
        outcomes: dict[object, bool] = {}
        for k in attempt.rows:
            right = attempt.right[k][name]  # type: ignore[index]
            is_right = is_equal(self.part, right, column.of(attempt.runs[k]))
            outcomes[key_of(right)] = outcomes.get(key_of(right), True) and is_right
        return sum(outcomes.values()) / max(len(outcomes), 1)

    def _is_mostly_wrong(self, attempt: Attempt) -> bool:
        named = [name for name in self.part.result if name in self.known]
        return any(
            self._share_right(attempt, n, self.known[n].columns[0]) < 0.5 for n in named
        )

    def _candidates(self, attempt: Attempt, name: str) -> Found:
        if found := self.known.get(name):
            own, doubtful = found.columns, found.doubtful
        else:
            own = [c for c in self.nearby if is_hinted(self.exercise, name, c)]
            doubtful = [c for c in self.nearby if c not in own]
        own, doubtful = (
            [self._first_if_repeated(name, c) for c in e] for e in (own, doubtful)
        )
        if found:
            return Found(found.how, own, doubtful)
        own = [each for each in own if _follows_the_givens(attempt, each)]
        doubtful = [e for e in doubtful if varies(e.of(run) for run in attempt.runs)]
        return Found(
            "hinted" if own else "guessed",
            sorted(own, key=lambda c: c.factor != 1),
            doubtful,
        )

    def _judge(self, attempt: Attempt) -> Finding:
        chosen, doubt = dict[str, Found](), ""
        for name in self.part.result:
            found = self._candidates(attempt, name)
            shares = {
                c: self._share_right(attempt, name, c)
                for c in (*found.columns, *found.doubtful)
            }
            best = max(shares, key=shares.__getitem__, default=None)
            if (
                best
                and shares[best] == 1
                and best not in found.columns
                and found.columns
            ):
                doubt = (
                    f"{called(self.examination, name, best)} is right, but "
                    f"{called(self.examination, name, found.columns[0])} is not. Which "
                    "is meant?"
                )
            if found.columns and not doubt:
                best = max(found.columns, key=lambda column: shares[column] == 1)
            elif not best or shares[best] < MOSTLY:
                return self._not_found(attempt, name, found)
            chosen[name] = Found(
                "hinted" if found.how == "guessed" else found.how, [best]
            )
        contest = self._contest(attempt, chosen)
        outcome = conclude(contest, self._trials(contest, attempt, chosen), False)
        if outcome.status == "agree":
            return (
                undecided(self.part, doubt) if doubt else Finding("pass", None, chosen)
            )
        if not (failure := outcome.failure):
            return undecided(
                self.part,
                f"Too few runs gave {self.part.title} a value that can be compared.",
            )
        if outcome.status == "maybe rounding":
            text = self._words(attempt, chosen, failure)
            return undecided(
                self.part, f"{text} That may be rounding; `atol` can allow for it."
            )
        if attempt.mode == "model's results" and self._ignores_what_is_set(
            attempt, chosen
        ):
            return undecided(
                self.part,
                f"{self.part.title} does not follow the values that we set, and the "
                "script's own values do not vary.",
            )
        remark = self._wrong(attempt, chosen, contest, failure, with_hint=False)
        if remark.result != "fail":
            return said(remark, chosen)
        return Finding(
            "fail", lambda: self._wrong(attempt, chosen, contest, failure, True), chosen
        )

    def _ignores_what_is_set(
        self, attempt: Attempt, chosen: Mapping[str, Found]
    ) -> bool:
        """True for a result that is right for the script's own, constant values."""
        own = self._attempt("steered", self.links)
        return bool(own.rows) and all(
            not each.spot.is_typed_in
            and self._share_right(own, name, each.columns[0]) == 1
            and not varies(each.columns[0].of(run) for run in attempt.runs)
            for name, each in chosen.items()
        )

    def _not_found(self, attempt: Attempt, name: str, found: Found) -> Finding:
        """No column is right, and none has a telling name."""
        others = [each.columns[0] for each in self._claimed]
        claimed = [[key_of(c.of(run)) for run in attempt.runs] for c in others]
        free = [
            column
            for column in found.doubtful
            if column.factor == 1
            and [key_of(column.of(run)) for run in attempt.runs] not in claimed
        ]

        @np.errstate(invalid="ignore")
        def could_be_it(column: Column) -> bool:
            values = [x for run in attempt.runs if is_numeric(x := column.of(run))]
            is_whole = all((x.real % 1 == 0).all() for x in values)
            right = [attempt.right[k][name] for k in attempt.rows]  # type: ignore[index]
            is_scalar = name in self.model.scalars
            return (not is_scalar or any(x.size == 1 for x in values)) and (
                not is_whole or all((x % 1 == 0).all() for x in arrays_in(right))
            )

        possible = list(filter(could_be_it, free))
        for column in (possible or free) if len(self.part.result) == 1 else ():
            chosen = {name: Found("hinted", [column])}
            if self._confirmed_mistake(attempt, chosen):
                contest = self._contest(attempt, chosen)
                failure = conclude(
                    contest, self._trials(contest, attempt, chosen), False
                ).failure
                if failure:
                    return said(
                        self._wrong(attempt, chosen, contest, failure, True), chosen
                    )

        if (
            self.is_whole_script
            and not (self.script.problem or self.script.first.errors)
            and not possible
            and not self.script.submission.is_guess
        ):
            text = f"Nothing that the script stores or prints can be {name}."
            return said(Remark("fail", text, f"no {name}", self.part.name))
        return Finding("missing", lacking=[name])

    def _contest(self, attempt: Attempt, chosen: Mapping[str, Found]) -> Contest:
        def right(cases: Sequence[Case]) -> list[Reply]:
            again = self._attempt(attempt.mode, attempt.links, cases)
            return [Reply([each or {}]) for each in again.right]

        def theirs(cases: Sequence[Case]) -> list[Reply]:
            jobs = self.examination.jobs(self.part, cases, attempt.mode, self.links)
            return [
                _reply(chosen, run)
                for run in self.examination.observe(self.spots, jobs)
            ]

        def pair(model: Reply, student: Reply) -> Iterator[Leaf]:
            for name, value in model.outputs[0].items():
                yield from leaves(name, value, student.outputs[0][name])

        sides = [(self.model.script.language, right), (self.script.language, theirs)]
        contest = make_contest(self.part, self.inputs, sides, pair)
        # No nudge of what we set can move a whole number that the script has drawn.
        givens = [attempt.givens[k] for k in attempt.rows]
        drawn = [each[name] for each in givens if each for name in attempt.links]
        if drawn and not self.examination.roots and all(map(is_whole, drawn)):
            contest.given_up.update(DIRECTIONS)
        return contest

    def _trials(
        self, contest: Contest, attempt: Attempt, chosen: Mapping[str, Found]
    ) -> list[Trial]:
        trials = []
        for case, run, right in zip(
            self.cases, attempt.runs, attempt.right, strict=True
        ):
            trial = contest.trial(
                case, Reply([right or {}]), _reply(chosen, run), learns=True
            )
            trials.append(
                trial if right else Trial(case, trial.replies, set_aside=OUTSIDE)
            )
        return trials

    def _confirmed_mistake(
        self, attempt: Attempt, chosen: Mapping[str, Found]
    ) -> Variant | None:
        for mistake, model in mistakes_for(self.examination, self.part, self.reading):
            other = self._attempt(attempt.mode, attempt.links, model=model)
            shares = (
                self._share_right(other, n, e.columns[0]) for n, e in chosen.items()
            )
            if 2 * len(other.rows) > len(attempt.rows) and all(
                share == 1 for share in shares
            ):
                return mistake
        return None

    def _wrong(
        self,
        attempt: Attempt,
        chosen: Mapping[str, Found],
        contest: Contest,
        failure: Failure,
        with_hint: bool,
    ) -> Remark:
        if with_hint and not self.links:
            again = contest.run([failure[0].case])
            failure = conclude(contest, again, may_shrink=True).failure or failure
        one = self._attempt(attempt.mode, attempt.links, [failure[0].case])
        spot = chosen[output_of(failure[1].path)].spot
        values = self._with_values(one)
        doing = f"{values}the script" if values else "The script"
        if remark := error_before(
            self.examination, self.part, one.runs[0], spot, doing
        ):
            return remark
        mistake = self._confirmed_mistake(attempt, chosen) if with_hint else None
        text = self._words(attempt, chosen, failure)
        return wrong(self.part.name, text, mistake, f"wrong {self.part.title}")

    def _with_values(self, attempt: Attempt) -> str:
        givens = attempt.givens[0] or {}
        names = [name for name in self.part.given_names if name in givens] or list(
            givens
        )
        return with_values(self.examination, {name: givens[name] for name in names})

    def _words(
        self, attempt: Attempt, chosen: Mapping[str, Found], failure: Failure
    ) -> str:
        one = self._attempt(attempt.mode, attempt.links, [failure[0].case])
        right, theirs = difference(failure, self.script.language)
        path = failure[1].path
        name = called(
            self.examination, output_of(path), chosen[output_of(path)].columns[0]
        )
        inner = f" in {path}" if path != output_of(path) else ""
        return (
            f"{self._with_values(one)}{name} should be {right}{inner}, but it is "
            f"{theirs}."
        )


def _reply(chosen: Mapping[str, Found], run: Run) -> Reply:
    values = {name: each.columns[0].of(run) for name, each in chosen.items()}
    return Reply([{name: None if v is FAILED else v for name, v in values.items()}])


def _is_an_answer(values: Values) -> bool:
    """False if the model failed, or gave NaN or Inf, which is outside its domain."""
    has_all = all(each is not None and each is not FAILED for each in values.values())
    return has_all and all(
        np.isfinite(array).all() for array in arrays_in(dict(values))
    )


def _follows_the_givens(attempt: Attempt, column: Column) -> bool:
    """True if runs with the same given values have the same value in this column."""
    seen: dict[object, Value] = {}
    for given, run in zip(attempt.givens, attempt.runs, strict=True):
        key = tuple(map(key_of, (given or {}).values()))
        if given and seen.setdefault(key, key_of(column.of(run))) != key_of(
            column.of(run)
        ):
            return False
    return True
