"""Look for the variables of a script that has its own names for them.

All of this is guessing. It chooses what is tested, and never decides a verdict.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...bridge.values import Value
from ...engine.pairing import leaves
from ...engine.trials import find_mismatch
from ..exercises import Exercise, Part
from ..source_files import plain_name
from .model import ScriptModel, Values
from .named import Found
from .runs import (
    FEW_NUMBERS,
    Column,
    Job,
    Script,
    is_number,
    is_numeric,
    key_of,
    varies,
)
from .spots import Spot

HORIZONS = (
    60,
    500,
    5000,
    100_000,
)  # steps of a run, within which we look first and later
MOST_CANDIDATES, ROWS_TO_MATCH = 10, 8
MOST_ITEMS = 12  # of a tuple, record or listing that is taken apart
# How much each sign counts. A match is a later part that fits the candidate.
HINT, MATCH, LIKENESS, CORRELATION, FIRST = 3, 4, 2, 6, 2


def is_hinted(exercise: Exercise, name: str, column: Column) -> bool:
    """True if the column's name or label is one of the course's other names for it."""
    pattern = re.compile(exercise.other_names.get(name, "$^") + "|" + plain_name(name))
    spot = column.spot
    words = [str(column.key) if isinstance(column.key, str) else spot.name]
    if column.key is None or (isinstance(column.key, int) and len(spot.labels) > 1):
        label = spot.labels[(column.key or 0) % len(spot.labels)]
        words += [label, *re.findall(r"\w+", label)]
    # For a result that is not random, one word of a longer name will do.
    if (part := exercise.producer(name)) and not (part.random or part.arguments):
        words += re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*\d*", " ".join(words))
    return any(
        pattern.fullmatch(plain_name(word)) for word in words if plain_name(word)
    )


def columns_of(script: Script, spots: Iterable[Spot]) -> Iterator[Column]:
    """The numbers and arrays at these spots, and those within tuples and records."""
    for spot in spots:
        value = script.value(spot)
        if isinstance(value, dict):
            keys: Sequence[Any] = list(value)
        elif isinstance(value, tuple | list):
            keys = range(len(value))
        else:
            is_listing = spot.is_listing and is_numeric(value) and value.size > 1
            keys = range(value.size) if is_listing else ()
            if is_numeric(value) and 1 < value.size == len(spot.labels):
                keys = [
                    k for k in range(value.size) if re.search(r"\w\w", spot.labels[k])
                ]
        found = [Column(spot), *(Column(spot, key) for key in keys[:MOST_ITEMS])]
        if spot.labels[0]:  # it may be printed in per cent
            found.append(Column(spot, factor=0.01))
        yield from (each for each in found if is_numeric(each.of(script.first)))


def is_equal(part: Part, right: Value, theirs: Value) -> bool:
    """True if two values are equal within the part's tolerance."""
    pairs = leaves("", right, theirs)
    return theirs is not None and not any(
        find_mismatch(p, part.tolerance) for p in pairs
    )


@dataclass
class Candidate:
    """Columns that have the same value in every run. The earliest comes first."""

    columns: list[Column]
    values: list[Value]


class Guesser:
    """Finds the random results that have no known name, from a few runs."""

    def __init__(
        self,
        script: Script,
        models: Sequence[ScriptModel],
        jobs: Sequence[Job],
        roots: Sequence[Values],
    ) -> None:
        """`models` begins with the model solution. `roots` are what each job sets."""
        self.script, self.exercise, self.models = script, script.exercise, models
        self.jobs, self.roots = jobs, roots
        self.is_confirmed = False  # whether a later part fits what it has guessed

    def guess(self, named: Mapping[str, Found]) -> dict[str, Found]:
        """The best guesses. It looks further into the script only if they are weak."""
        best, best_score, seen = dict[str, Found](), -1.0, 0
        for horizon in HORIZONS:
            spots = [
                spot
                for spot in self.script.passed
                if self.script.steps(spot) <= horizon and not spot.is_aside
            ]
            if len(spots) == seen:
                continue
            seen, self._matches, self._score = len(spots), 0, 0.0
            self._survey([*spots, *(each.spot for each in named.values())])
            found = self._guess(named)
            if self._score > best_score + 1:
                best, best_score = found, self._score
            self.is_confirmed = bool(self._matches)
            if self._matches or self._has_seen_enough(named, horizon):
                break
        return best

    def _has_seen_enough(self, named: Mapping[str, Found], horizon: int) -> bool:
        """True if each result that is lacking would come before one that was passed."""
        drawn = [
            n
            for p in self.exercise.parts
            if p.random and not p.average_of
            for n in p.result
        ]
        lacking = [n for n in drawn if n not in (*named, *self.exercise.may_omit)]
        users = [self._user(name, named) for name in lacking]
        return all(each and self.script.steps(each.spot) <= horizon for each in users)

    def _survey(self, spots: Sequence[Spot]) -> None:
        again = self.jobs[0]._replace(seed=0)
        *self.runs, self._again = self.script.run(
            spots, [*self.jobs, again], FEW_NUMBERS
        )
        script = self.script
        self._is_whole_script = not script.first.errors and all(
            spot in spots or spot.is_aside for spot in script.passed
        )
        alike: dict[object, Candidate] = {}
        for column in (c for c in columns_of(self.script, spots) if c.factor == 1):
            for each in (column, column._replace(is_first=True)):
                values = [each.of(run) for run in self.runs]
                is_new = not each.is_first or column.of(self.script.first).size > 1
                if is_new and sum(map(is_numeric, values)) > 0.8 * len(values):
                    key = (*map(key_of, values), varies(values) or each.spot.name)
                    alike.setdefault(key, Candidate([], values)).columns.append(each)
        self.candidates = list(alike.values())

    def _guess(self, named: Mapping[str, Found]) -> dict[str, Found]:
        found, parts = dict(named), self.exercise.parts
        for part in (p for p in reversed(parts) if p.random and not p.average_of):
            lacking = [name for name in part.result if name not in found]
            is_used = any(part in self.exercise.ancestors(other) for other in parts)
            while ranked := self._ranked(part, lacking, found):
                score, matches, name, best = ranked[0]
                lacking.remove(name)
                is_telling = any(
                    is_hinted(self.exercise, name, c) for c in best.columns
                )
                is_consistent = matches >= max(self._count_matches(part, found, {}), 1)
                if name in self.exercise.may_omit and not (is_telling or is_consistent):
                    continue
                others = [] if is_used else [e[3] for e in ranked[1:] if e[2] == name]
                # If every random value of the script is tried, none of it is a guess.
                is_telling |= not is_used and len(others) < 3 and self._is_whole_script
                user = self._user(name, found)
                columns = [
                    self._column(each, user, is_used) for each in (best, *others[:2])
                ]
                found[name] = Found("hinted" if is_telling else "guessed", columns)
                self._matches, self._score = (
                    self._matches + matches,
                    self._score + score,
                )
        return {name: each for name, each in found.items() if name not in named}

    def _ranked(
        self, part: Part, names: Sequence[str], found: Mapping[str, Found]
    ) -> list[tuple[float, int, str, Candidate]]:
        """Each name with each of its candidates, after their score and matches."""
        taken = [
            [each.columns[0].of(run) for run in self.runs] for each in found.values()
        ]
        ranked = []
        # A result that may be left out is looked for last.
        for name in [n for n in names if n not in self.exercise.may_omit] or names:
            sample = [e[name] for e in self.models[0].values([name], self.roots)]
            scored = [
                (score, each)
                for each in self.candidates
                if not any(
                    list(map(key_of, each.values)) == list(map(key_of, t))
                    for t in taken
                )
                and (score := self._score_of(part, name, each, sample, found))
            ]
            scored.sort(key=lambda pair: -pair[0])
            tried = [
                (score, self._count_matches(part, found, {name: each.values}), each)
                for score, each in scored[:MOST_CANDIDATES]
            ]
            for score, matches, each in tried:
                # Of several experiments, the first counts.
                rivals = [
                    self._steps(other) for _, count, other in tried if count >= matches
                ]
                if matches and self._steps(each) <= min(rivals):
                    score += FIRST
                ranked.append((score + MATCH * matches, matches, name, each))
        return sorted(ranked, key=lambda each: -each[0])

    @np.errstate(all="ignore")
    def _score_of(
        self,
        part: Part,
        name: str,
        candidate: Candidate,
        sample: Sequence[Value],
        found: Mapping[str, Found],
    ) -> float:
        """How much a candidate looks like the variable, or 0 if it cannot be that."""
        script, spot = self.script, candidate.columns[0].spot
        is_scalar = name in self.models[0].scalars
        values = [
            each if is_numeric(each) else np.array(np.nan) for each in candidate.values
        ]
        if is_scalar != all(each.size == 1 for each in values):
            return 0
        theirs, right = (
            np.concatenate([x.ravel().real for x in e]) for e in (values, sample)
        )
        is_telling = any(
            is_hinted(self.exercise, name, each) for each in candidate.columns
        )
        is_whole = [bool(np.nansum(x % 1) == 0) for x in (theirs, right)]
        later = script.passed[script.position[spot] + 1 :]
        is_placeholder = spot.is_typed_in and any(
            each.name == spot.name and each.kind != "parameter" for each in later
        )
        if (
            is_placeholder
            or not theirs.size
            or (is_whole[0] != is_whole[1] and not is_telling)
        ):
            return 0

        is_random = varies([candidate.values[0], candidate.columns[0].of(self._again)])
        if self.exercise.roots and not (is_random or is_telling or is_whole[0]):
            return 0

        points = np.r_[theirs, right][:, None]
        distance = abs((theirs <= points).mean(1) - (right <= points).mean(1)).max()
        score = HINT * is_telling + varies(values) + LIKENESS * (1 - distance)
        if used := self._user(name, found):
            if script.position[spot] > script.position[used.spot]:
                return 0
            results = [
                used.columns[0]._replace(is_first=True).of(run) for run in self.runs
            ]
            if is_scalar and all(map(is_number, results)):
                correlation = abs(np.corrcoef(theirs, np.ravel(results).real)[0, 1])
                score += CORRELATION * correlation if correlation > 0.6 else 0
        return score + script.position[spot] / 1e6 + 1e-9  # the later one wins a tie

    def _count_matches(
        self,
        part: Part,
        found: Mapping[str, Found],
        tried: Mapping[str, Sequence[Value]],
    ) -> int:
        """For how many later parts some column is right, if these are the results."""
        rows = range(ROWS_TO_MATCH)
        columns = {
            name: [found[name].columns[0].of(run) for run in self.runs]
            for name in part.result
            if name in found
        } | dict(tried)
        if not columns or not all(
            is_numeric(v[k]) for v in columns.values() for k in rows
        ):
            return 0
        givens = [
            {**self.roots[k], **{n: v[k] for n, v in columns.items()}} for k in rows
        ]

        def matches(user: Part, model: ScriptModel) -> bool:
            name = user.result[0]
            right = [each[name] for each in model.values([name], givens)]
            return varies(right) and any(
                all(is_equal(user, right[k], each.values[k]) for k in rows)
                for each in self.candidates
            )

        return sum(
            any(matches(user, model) for model in self.models)
            for user in self.exercise.parts
            if set(part.result) & set(user.given_names)
            and not (user.random or user.arguments)
        )

    def _steps(self, candidate: Candidate) -> int:
        return self.script.steps(candidate.columns[0].spot)

    def _user(self, name: str, found: Mapping[str, Found]) -> Found | None:
        """A random result that depends on this variable, if we know where one is."""
        users = (p for p in self.exercise.parts if p.random and name in p.given_names)
        return next((found[n] for p in users for n in p.result if n in found), None)

    def _column(
        self, candidate: Candidate, user: Found | None, is_used: bool
    ) -> Column:
        """The column to judge, which is a whole variable if there is one.

        Its columns may differ in a rare run, as before and after a rejection loop.
        So it is the last one before the value is used.
        """
        position = self.script.position
        limit = self._steps(candidate) + HORIZONS[0]
        early = [c for c in candidate.columns if self.script.steps(c.spot) <= limit]
        columns = [c for c in early if c.spot.name and c.key is None] or early
        if user:
            earlier = [c for c in columns if position[c.spot] < position[user.spot]]
            own = [each for each in earlier if each.spot.kind != "parameter"]
            return (own or earlier or candidate.columns[:1])[-1]
        first, later = columns[0], columns[1:]
        if not is_used:
            return columns[-1]
        for each in later:  # as long as the same variable is only refined
            if each.spot.name != first.spot.name or each.spot.kind == "parameter":
                break
            first = each
        return first
