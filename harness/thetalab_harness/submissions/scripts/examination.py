"""One student's script under test: where its variables are, and runs that set them."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from ...bridge.values import Value
from ...engine.sides import Case
from ...inputs.base import Inputs, arrays_in
from ..exercises import Part, Variant
from ..models import Models
from .guesses import Guesser, columns_of, is_equal, is_hinted
from .model import ScriptModel, Values
from .named import Found, settle, spots_named, spots_to_set
from .runs import (
    ALL_NUMBERS,
    Column,
    Job,
    Run,
    Script,
    as_argument,
    is_number,
    is_numeric,
    key_of,
    varies,
)
from .spots import Spot

SURVEY_RUNS, MOST_SPREAD = 24, 7
FAR_FROM_FREE = 1000  # times the ends of its range
# What the grader sets: the given variables alone; also earlier results for which the
# course has a range; or all earlier results, to the values of the model solution.
type Mode = Literal["natural", "steered", "model's results"]


class Reading(NamedTuple):
    """One accepted way to understand an exercise."""

    variant: Variant | None = None
    # For a variable that is free, the student's variable that has their own value.
    own: tuple[tuple[str, str], ...] = ()


class Examination:
    """What all the parts of one script share."""

    def __init__(self, script: Script, models: Models) -> None:
        self.script, self.models, self.exercise = script, models, script.exercise
        self.model = self.model_for(Reading())
        self.roots: dict[str, Found] = {}
        for name in self.exercise.roots:
            if found := self._find_root(name):
                self.roots[name] = found
        self.found = self._settled({})
        self._observed: dict[object, list[Run]] = {}
        self._effective: dict[str, list[Spot]] = {}
        self.function_calls: dict[object, Any] = {}  # kept for the other readings

    def model_for(self, reading: Reading, *more: Variant) -> ScriptModel:
        """The model solution under a reading. It must fit."""
        model = self.models.script(
            self.exercise, *filter(None, [reading.variant, *more])
        )
        assert model
        return model

    # Finding the variables.

    def _find_root(self, name: str) -> Found | None:
        script, usual = self.script, self.model.constants.get(name)
        if spots := spots_to_set(script, name):
            return Found("named", list(map(Column, spots)))
        typed = list(columns_of(script, (s for s in script.passed if s.is_typed_in)))
        hinted = [each for each in typed if is_hinted(self.exercise, name, each)]
        part, value = self.exercise.parts[0], np.asarray(usual, float)
        same = [each for each in typed if is_equal(part, value, each.of(script.first))]
        for each in hinted + same:
            if each.key is None and each.spot.name not in self.exercise.roots:
                columns = list(map(Column, spots_to_set(script, each.spot.name)))
                return Found("hinted" if hinted else "guessed", columns)
        return None

    def _settled(
        self, guessed: Mapping[str, Found], skipped: Collection[str] = ()
    ) -> dict[str, Found]:
        found = dict(guessed)
        for part in (each for each in self.exercise.parts if not each.arguments):
            for name in (name for name in part.result if name not in skipped):
                if each := settle(self.script, name, part, found, self.model.scalars):
                    found[name] = each
        # An array that stands for one random number holds one for each experiment.
        for name, each in found.items():
            producer = self.exercise.producer(name)
            if (
                name in self.model.scalars
                and producer
                and producer.random
                and self.is_used(producer)
            ):
                each.columns = [c._replace(is_first=True) for c in each.columns]
        return found

    def guess_the_rest(self) -> None:
        """Look for the random results that do not have the course's names."""
        exercise = self.exercise
        drawn = [p for p in exercise.parts if p.random and not p.average_of]
        # Such a name may also hold a number that is typed in for another purpose.
        typed = {
            name: self.found[name]
            for part in drawn
            for name in part.result
            if name in self.found and self.found[name].spot.is_typed_in
        }
        names = [name for part in drawn for name in part.result if name not in typed]
        named = {name: self.found[name] for name in names if name in self.found}
        if all(name in named for part in drawn for name in part.result):
            return
        declared = {e.name: e for p in drawn for e in exercise.inputs_to_set(p)}
        own = [each for name, each in declared.items() if name not in exercise.results]
        inputs = self.models.inputs(exercise, own)
        cases = self.cases(inputs, SURVEY_RUNS)
        jobs = [Job(c.seed, self._settings(c, inputs, "natural")) for c in cases]
        roots = [self.set_roots(case, inputs) for case in cases]
        models = [self.models.script(exercise, each) for each in exercise.accepted]
        guesser = Guesser(self.script, [self.model, *filter(None, models)], jobs, roots)
        guessed = guesser.guess(named)
        # A guess may show that a loop repeats the experiment, and so move the others.
        settled = self._settled(guessed, typed)
        moved = {name: settled[name] for name in named}
        if any(each.spot is not named[name].spot for name, each in moved.items()):
            guessed = guesser.guess(moved)
        if typed and not guesser.is_confirmed:
            guessed = {
                name: each for name, each in guessed.items() if name not in typed
            }
        self.found = self._settled(guessed, typed if guesser.is_confirmed else ())

    def is_used(self, part: Part) -> bool:
        """True if its results go into another part."""
        return any(
            part in self.exercise.ancestors(each) for each in self.exercise.parts
        )

    def links(self, part: Part) -> list[str]:
        """The earlier results that go into a part, back to the nearest random ones."""
        names = [name for name in part.given_names if name in self.exercise.results]
        for name in names:
            producer = self.exercise.producer(name)
            if producer and not producer.random:
                names += [each for each in self.links(producer) if each not in names]
        return names

    def array_size(self, column: Column) -> int:
        """For how many experiments a column's spot has values."""
        value = column._replace(is_first=False).of(self.script.first)
        return value.size if column.is_first and is_numeric(value) else 1

    # The values that the student has typed in.

    def latest(self, name: str, before: Spot) -> Value:
        """The value that a variable of the student's has at a spot, or None."""
        script = self.script
        spots = spots_named(script, name)
        values = [
            script.value(s)
            for s in spots
            if script.position[s] <= script.position[before]
        ]
        return values[-1] if values and is_numeric(values[-1]) else None

    def own_values(self, reading: Reading, before: Spot) -> dict[str, Value]:
        """The student's values of the given and free variables at a spot."""
        script, values = self.script, {}
        for name, found in self.roots.items():
            earlier = [
                c
                for c in found.columns
                if script.position[c.spot] <= script.position[before]
            ]
            if earlier and is_numeric(value := earlier[-1].of(script.first)):
                values[name] = value
        for name, theirs in reading.own:
            if self._is_plausible(name, value := self.latest(theirs, before)):
                values[name] = value
        return values

    def _is_plausible(self, name: str, value: Value) -> bool:
        """False for a value far from a free variable's range.

        The model solution could hang on it, as on a negative variance.
        """
        low, high = next(each.range for each in self.exercise.free if each.name == name)
        reach = FAR_FROM_FREE * max(abs(low), abs(high))
        least = low / FAR_FROM_FREE if low >= 0 else -reach
        is_real = is_number(value) and not np.iscomplexobj(value)
        return is_real and least <= float(value.item()) <= reach

    @cached_property
    def readings(self) -> list[Reading]:
        """The course's own reading, and then the others."""
        exercise, script = self.exercise, self.script
        choices: list[tuple[tuple[str, str], ...]] = [()]
        for name in (each.name for each in exercise.free):
            usual = self.model.constants.get(name)
            theirs = dict.fromkeys(
                spot.name
                for spot in script.passed
                if is_number(script.value(spot))
                and script.value(spot).item() != usual
                and (
                    spot.name == name
                    or (spot.name and is_hinted(exercise, name, Column(spot)))
                )
            )
            choices += [
                (*old, (name, each)) for old in choices for each in list(theirs)[:3]
            ]
        fitting = [
            each for each in exercise.accepted if self.models.script(exercise, each)
        ]
        return [
            Reading(variant, own) for variant in (None, *fitting) for own in choices
        ]

    # Running it.

    def inputs(self, part: Part) -> Inputs:
        """The source of the values that are set for a part."""
        return self.models.inputs(self.exercise, self.exercise.inputs_to_set(part))

    def cases(self, inputs: Inputs, count: int) -> list[Case]:
        """So many cases. If the inputs give fewer, they are repeated with new seeds."""
        distinct = self.models.cases(inputs, count)
        return [
            Case(distinct[k % len(distinct)].arguments, 2 + k) for k in range(count)
        ]

    def set_roots(self, case: Case, inputs: Inputs) -> dict[str, Value]:
        """The values of a case that the script gets for its given variables."""
        return {
            name: inputs.given(name, value, self.model.script.language)
            for name, value in case.arguments.items()
            if name in self.roots
        }

    def _settings(self, case: Case, inputs: Inputs, mode: Mode) -> dict[Spot, Value]:
        settings: dict[Spot, Value] = {}
        for name, value in case.arguments.items():
            if name in self.roots:
                spots = [column.spot for column in self.roots[name].columns]
            else:
                spots = [] if mode == "natural" else self._spots_with_effect(name)
            settings |= dict.fromkeys(
                spots, inputs.given(name, value, self.script.language)
            )
        return settings

    def jobs(
        self, part: Part, cases: Sequence[Case], mode: Mode, links: Mapping[str, Found]
    ) -> list[Job]:
        """A job for each case. `links` are the earlier results that may be set."""
        inputs = self.inputs(part)
        jobs = [Job(case.seed, self._settings(case, inputs, mode)) for case in cases]
        if mode != "model's results":
            return jobs
        language = self.model.script.language
        givens = [
            {
                name: inputs.given(name, v, language)
                for name, v in case.arguments.items()
            }
            for case in cases
        ]
        seeds = [case.seed for case in cases]
        results = self.model.values(list(links), givens, seeds=seeds)
        settable = {n: e.spot for n, e in links.items() if _can_be_set(e.columns[0])}

        def with_results(job: Job, values: Values) -> Job:
            more = {
                s: as_argument(values[n], self.script.language)
                for n, s in settable.items()
                if is_numeric(values[n])
            }
            return job._replace(settings={**job.settings, **more})

        return list(map(with_results, jobs, results, strict=True))

    def observe(
        self, spots: Sequence[Spot], jobs: Sequence[Job], most: int = ALL_NUMBERS
    ) -> list[Run]:
        """The runs of these jobs, which are made only once."""
        # A draw that its loop may still reject counts as it is when it is used.
        spots, repeated = list(spots), []
        for name, found in self.found.items():
            if found.spot in spots and (user := self._user_in_the_same_loop(name)):
                repeated.append(found.spot)
                spots.append(user)

        def key(job: Job) -> object:
            settings = ((spot, key_of(value)) for spot, value in job.settings.items())
            return (frozenset(spots), job.seed, job.runs, job.is_widened, *settings)

        keys = list(map(key, jobs))
        new = {
            k: job for k, job in zip(keys, jobs, strict=True) if k not in self._observed
        }
        if new:
            runs = iter(self.script.run(spots, list(new.values()), most, repeated))
            for k, job in new.items():
                self._observed[k] = [next(runs) for _ in range(job.runs)]
        return [run for k in keys for run in self._observed[k]]

    def _users(self, name: str) -> list[Found]:
        """The results of the first part that is given this variable."""
        parts = (
            p for p in self.exercise.parts if name in p.given_names and not p.arguments
        )
        return [
            self.found[n] for p in list(parts)[:1] for n in p.result if n in self.found
        ]

    def _user_in_the_same_loop(self, name: str) -> Spot | None:
        spot, producer = self.found[name].spot, self.exercise.producer(name)
        if not (spot.loops and producer and producer.random):
            return None
        users = (each.spot for each in self._users(name))
        return next(
            (u for u in users if u.loops[: len(spot.loops)] == spot.loops), None
        )

    def is_live(self, name: str, found: Found) -> bool:
        """True if an earlier result has numbers that change from run to run."""
        part = self.exercise.producer(name)
        assert part
        jobs = self.jobs(part, self.cases(self.inputs(part), 12), "steered", {})
        values = [found.columns[0].of(run) for run in self.observe([found.spot], jobs)]
        return varies(
            each for each in values if is_numeric(each) and np.isfinite(each).all()
        )

    def _spots_with_effect(self, name: str) -> list[Spot]:
        """Where to set an earlier result, so that the later ones follow it.

        That may be inside a function that returns them all, or nowhere.
        """
        if name in self._effective:
            return self._effective[name]
        self._effective[name] = []
        found, script = self.found.get(name), self.script
        if not found:
            return []
        own = [found.spot] if _can_be_set(found.columns[0]) else []
        if not self.is_live(name, found):
            self._effective[name] = own
            return own

        part = next(each for each in self.exercise.parts if name in each.given_names)
        inputs, value = self.inputs(part), key_of(found.columns[0].of(script.first))
        values = [
            c.arguments[name] for c in self.cases(inputs, 8) if name in c.arguments
        ]
        aliases = [
            spot
            for spot in reversed(script.passed[: script.position[found.spot]])
            if spot.name and key_of(Column(spot, None, True).of(script.first)) == value
        ]
        users = [each.columns[0] for each in self._users(name)]
        for spot in [*own, *aliases[:4]] if users else own:
            jobs = [
                Job(2, {spot: inputs.given(name, v, script.language)}) for v in values
            ]
            runs = self.observe([found.spot, *(each.spot for each in users)], jobs)
            if not users or any(varies(each.of(run) for run in runs) for each in users):
                self._effective[name] = [spot]
                break
        return self._effective[name]

    def is_set(self, name: str) -> bool:
        """True if steering sets this earlier result."""
        return bool(self._effective.get(name))

    def givens(
        self, run: Run, links: Mapping[str, Found], own: Values
    ) -> dict[str, Value] | None:
        """What went into a run, for the model solution. None if one has no value."""
        values = {name: found.columns[0].of(run) for name, found in links.items()}
        return {**own, **values} if all(map(is_numeric, values.values())) else None


def _can_be_set(column: Column) -> bool:
    return column.key is None and column.spot.kind != "expression"


def spread(cases: Sequence[Case]) -> list[Case]:
    """A few cases: the least and the most of each given value, and some between."""
    chosen: list[int] = []
    for share in (0, 1, 0.5, 0.25, 0.75):
        for name in cases[0].arguments:
            sums = [
                sum(np.sum(x.real) for x in arrays_in(c.arguments[name])) for c in cases
            ]
            target = min(sums) + share * (max(sums) - min(sums))
            chosen.append(int(np.argmin(np.abs(np.subtract(sums, target)))))
    return [cases[k] for k in list(dict.fromkeys(chosen or [0]))[:MOST_SPREAD]]
