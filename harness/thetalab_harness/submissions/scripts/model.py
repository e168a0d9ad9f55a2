"""The model solution of a script exercise, run with any values of its variables."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...bridge.values import Value
from ...errors import CannotRun
from .named import Found, settle, spots_named, spots_to_set
from .runs import Job, Run, Script, Unfinished, as_argument, is_number, key_of
from .spots import Spot

MOST_KEPT = 20_000  # runs, which the students of a class share
OWN_SEEDS = 2**31  # added to each seed, so that the model draws other numbers

type Values = Mapping[str, Value]


class ScriptModel:
    """A script of the course. Threads may share it."""

    def __init__(self, script: Script) -> None:
        self.script, exercise = script, script.exercise
        self.found: dict[str, Found] = {}
        self.scalars = {
            name
            for name in exercise.results
            if any(is_number(script.value(s)) for s in spots_named(script, name)[-1:])
        }
        for part in exercise.parts:
            for name in part.result:
                if found := settle(script, name, part, self.found, self.scalars):
                    self.found[name] = found
        self._kept: dict[object, list[Run]] = {}
        self._kept_runs = 0
        self._spots: dict[str, list[Spot]] = {}

    @property
    def constants(self) -> dict[str, Value]:
        """The values that are typed in before the first result, by variable."""
        script, found = self.script, dict[str, Value]()
        for spot in script.passed:
            if spot.name in script.exercise.results and spot.kind != "function":
                break
            if spot.is_typed_in and isinstance(script.value(spot), np.ndarray):
                found.setdefault(spot.name, as_argument(script.value(spot), "python"))
        return found

    def values(
        self,
        names: Sequence[str],
        givens: Sequence[Values],
        runs: Sequence[int] = (),
        seeds: Sequence[int] = (),
    ) -> list[Values]:
        """These variables after a run with each of the `givens`, or so many `runs`."""
        found = self._runs(names, givens, runs or [1] * len(givens), (), seeds)
        return [
            {name: self.found[name].columns[0].of(run) for name in names}
            for run in found
        ]

    def calls(
        self, name: str, givens: Sequence[Values], arguments: Sequence[Sequence[Value]]
    ) -> list[list[Value]]:
        """For each run, what one of its functions gives for each list of arguments."""
        number, exercise = self.found[name].spot.number, self.script.exercise
        part = exercise.producer(name)
        before = [n for n in part.given_names if n in self.found] if part else []
        return [
            [next(iter(reply.outputs), None) for reply in run.calls.get(number, [])]
            for run in self._runs([*before, name], givens, [1] * len(givens), arguments)
        ]

    def _runs(
        self,
        names: Sequence[str],
        givens: Sequence[Values],
        counts: Sequence[int],
        arguments: Sequence[Sequence[Value]],
        seeds: Sequence[int] = (),
    ) -> list[Run]:
        exercise, kept = self.script.exercise, self._kept
        is_random = any(
            part.random and set(part.result) & set(names) for part in exercise.parts
        )
        seeds = (seeds or range(len(givens))) if is_random else [0] * len(givens)
        keys = [
            (
                *names,
                repr(arguments),
                seed,
                count,
                *((n, key_of(v)) for n, v in given.items()),
            )
            for given, seed, count in zip(givens, seeds, counts, strict=True)
        ]
        jobs = {
            key: Job(OWN_SEEDS + seed, self._settings(given), count)
            for key, given, seed, count in zip(keys, givens, seeds, counts, strict=True)
            if key not in kept
        }
        if jobs:
            spots = [self.found[name].spot for name in names]
            calls = {spots[-1]: arguments} if arguments else {}
            try:
                runs = iter(self.script.run(spots, list(jobs.values()), calls=calls))
            except Unfinished as stop:
                name = self.script.submission.file.name
                raise ModelFails(
                    f"{name} of the course {stop.problem.message}."
                ) from None
            for key, job in jobs.items():
                kept[key] = [next(runs) for _ in range(job.runs)]
                self._kept_runs += job.runs
        if self._kept_runs > MOST_KEPT:
            self._kept, self._kept_runs = {}, 0
        return [run for key in keys for run in kept[key]]

    def _settings(self, given: Values) -> dict[Spot, Value]:
        for name in given.keys() - self._spots.keys():
            found = self.found.get(name)
            self._spots[name] = (
                [found.spot] if found else spots_to_set(self.script, name)
            )
        return {
            spot: as_argument(value, self.script.language)
            for name, value in given.items()
            for spot in self._spots[name]
        }


class ModelFails(CannotRun):
    """Code of the course exceeded a limit, perhaps on a student's odd values."""
