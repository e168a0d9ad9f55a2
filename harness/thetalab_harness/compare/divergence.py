"""Find the first assignment at which the two sides part.

Both sides log what they assign. A suspect is confirmed only if the candidate gives the
right result once that one assignment takes the reference's values, and if all that it
reads is still right. Without such a suspect there is no answer.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..bridge.languages import Place
from ..engine.pairing import Leaf
from ..engine.sides import ROLES, Role
from ..engine.tally import Failure
from ..engine.trials import Tolerance, Trial, find_mismatch
from ..inputs.base import arrays_in
from ..probes.assignments import TAKE_LOG, Site, with_assignment_log
from .experiments import Experiments
from .targets import Target

MOST_PARTNERS = 3  # to try for one assignment of the candidate
CLOSE = 1e-11  # relatively; two logged numbers within this are the same number


class Assignment(NamedTuple):
    """One side's part in a divergence."""

    place: Place
    name: str  # empty for a value that Python returns
    value: Any


class Entry(NamedTuple):
    """One entry of a log."""

    number: int
    site: Site
    value: Any  # an array, or None if it was no small array of numbers


def find_divergence(
    experiments: Experiments, shown: Failure
) -> dict[Role, Assignment] | None:
    """The two assignments, with their values in the `shown` case.

    The search uses the experiments' own case. Its numbers should not be round, since
    round numbers are equal by chance.
    """
    trial, deadline = experiments.evidence[0], time.monotonic() + experiments.seconds
    if "reference" in trial.problems:
        return None
    targets = dict(
        zip(ROLES, (experiments.reference, experiments.candidate), strict=True)
    )
    logs = {
        role: _logs(experiments, role, targets[role], [trial, shown[0]])
        for role in ROLES
    }
    # Two cases make it unlikely that another variable has the right value by chance.
    on_shown = replace(experiments, failure=shown, evidence=[shown[0]])
    for pair in _suspects(trial, logs["reference"][0], logs["candidate"][0]):
        if time.monotonic() > deadline:
            break
        if _mends(experiments, pair, logs["reference"][0]) and _mends(
            on_shown, pair, logs["reference"][1]
        ):
            in_shown = _first_visit_that_differs(
                pair, [logs[role][1] for role in ROLES]
            )
            return {
                role: Assignment(
                    Place(
                        targets[role].source.original(entry.site.file), entry.site.line
                    ),
                    entry.site.name,
                    entry.value,
                )
                for role, entry in zip(ROLES, in_shown or pair, strict=True)
            }
    return None


def _logs(
    experiments: Experiments, role: Role, target: Target, trials: Sequence[Trial]
) -> list[list[Entry]]:
    """One side's log for each of the trials."""
    contest, logs = experiments.contest, []
    side = contest.sides[role]
    edits, sites = with_assignment_log(target.used_texts, target.language)
    take = TAKE_LOG[target.language]
    with side.trying(target.source, edits):
        for trial in trials:
            given = side.given(trial.case, contest.inputs, contest.conventions)
            reply = side.submit(
                [side.call(given, trial.case.seed, False, 0), take]
            ).result()[1]
            entries = (
                reply.outputs[0]
                if reply.outputs and isinstance(reply.outputs[0], list)
                else []
            )
            logs.append(
                [
                    Entry(
                        number,
                        sites[number],
                        value if isinstance(value, np.ndarray) else None,
                    )
                    for number, value in ((int(k.item()), v) for k, v in entries)
                ]
            )
    return logs


def _is_same(first: Any, second: Any) -> bool:
    """Whether two logged values are equal, perhaps transposed or counted from 0."""
    if first is None or second is None or first.size != second.size:
        return False
    first, second = first + 0.0, second + 0.0
    forms = [second, second.T]
    if np.array_equal(second, np.round(second)):
        forms += [second + 1, second - 1]
    tolerance = Tolerance(
        CLOSE, 1e-15 * float(abs(np.nan_to_num(first)).max(initial=0))
    )
    return any(
        not find_mismatch(Leaf("", np.ravel(first), np.ravel(form)), tolerance)
        for form in forms
    )


class Numbers:
    """All the numbers in one side's log and in the arguments."""

    def __init__(self, trial: Trial, log: Sequence[Entry]) -> None:
        arrays = arrays_in([trial.case.arguments, [entry.value for entry in log], 0])
        flat = np.concatenate([np.ravel(array) + 0.0 for array in arrays])
        self.sorted = np.unique(np.r_[flat.real, flat.imag])

    def has_all(self, value: Any, shifts: Sequence[int] = (0,)) -> bool:
        """Whether each entry is among them. Whole numbers may be shifted, all alike."""
        flat = np.ravel(value) + 0.0
        flat = np.r_[flat.real, flat.imag] if np.iscomplexobj(flat) else flat
        is_whole = np.array_equal(flat, np.round(flat))
        return any(self._has(flat + shift) for shift in (shifts if is_whole else (0,)))

    def _has(self, flat: Any) -> bool:
        after = np.searchsorted(self.sorted, flat).clip(0, len(self.sorted) - 1)
        nearest = self.sorted[[np.maximum(after - 1, 0), after]]
        return bool(
            np.isclose(nearest, flat, CLOSE, 0, equal_nan=True).any(axis=0).all()
        )


def _suspects(
    trial: Trial, reference: Sequence[Entry], candidate: Sequence[Entry]
) -> Iterator[tuple[Entry, Entry]]:
    """Pairs of entries that differ, though the candidate's reads only right values."""
    known, found_by_candidate = Numbers(trial, reference), Numbers(trial, candidate)
    latest: dict[tuple[str, str], Entry] = {}  # by function and variable
    results: dict[str, Entry] = {}  # the last entry of each function
    visits: dict[int, int] = {}
    tried: set[int] = set()
    by_site: dict[int, list[Entry]] = {}
    for entry in reference:
        if not entry.site.is_parameter:
            by_site.setdefault(entry.number, []).append(entry)

    for entry in candidate:
        site, visit = entry.site, visits.get(entry.number, 0)
        visits[entry.number] = visit + 1
        if (
            entry.value is not None
            and not site.is_parameter
            and entry.number not in tried
        ):
            same_visit = [each[visit] for each in by_site.values() if visit < len(each)]
            partners = _partners(entry, same_visit, found_by_candidate)
            read = [
                latest.get((site.function, name))
                or latest.get(("", name))
                or results.get(name)
                for name in site.reads
            ]
            values = [each.value for each in read if each and each.value is not None]
            if partners:
                tried.add(entry.number)
                if all(known.has_all(value, shifts=(0, 1, -1)) for value in values):
                    yield from (
                        (partner, entry) for partner in partners[:MOST_PARTNERS]
                    )
        latest[site.function, site.name] = entry
        if not site.is_parameter:
            results[site.function] = entry


def _partners(entry: Entry, others: Sequence[Entry], found: Numbers) -> list[Entry]:
    """The reference's entries that this one may stand for, the likeliest first."""

    def is_namesake(other: Entry) -> bool:
        return other.site.name.lower().replace(
            "_", ""
        ) == entry.site.name.lower().replace("_", "")

    alike = [
        e for e in others if e.value is not None and e.value.size == entry.value.size
    ]
    is_whole = np.array_equal(entry.value, np.round(entry.value + 0.0))
    # A whole number may equal another by chance, and so may one that is off by one.
    if not is_whole and any(_is_same(other.value, entry.value) for other in alike):
        return []
    different = [
        e for e in alike if not np.array_equal(e.value.ravel(), entry.value.ravel())
    ]
    equal = {e.number for e in alike} - {e.number for e in different}
    if is_whole and any(is_namesake(e) for e in alike if e.number in equal):
        return []
    # A value that the candidate has found too is unlikely to be the one that it missed.
    return sorted(different, key=lambda e: (not is_namesake(e), found.has_all(e.value)))


def _mends(
    experiments: Experiments, pair: tuple[Entry, Entry], log: Sequence[Entry]
) -> bool:
    partner, entry = pair
    candidate, side = experiments.candidate, experiments.contest.sides["candidate"]
    values = [each.value for each in log if each.number == partner.number]
    if any(value is None for value in values):
        return False
    if candidate.language == "octave":
        values = [
            v.reshape(entry.value.shape) if v.size == entry.value.size else v
            for v in values
        ]
    edits, _ = with_assignment_log(
        candidate.used_texts, candidate.language, {entry.number: values}
    )
    # The user's adapter need not cope with what an experiment gives.
    with side.trying(candidate.source, edits), suppress(Exception):
        [trial] = experiments.judged(experiments.rerun(experiments.evidence[:1]))
        side.submit([TAKE_LOG[candidate.language]]).result()
        rounding = experiments.failure[1].gaps.max() * 1e-6
        left = experiments.mismatches_in(trial)
        is_right = all(
            m.gaps is not None and m.gaps.max() < rounding < np.inf for m in left
        )
        return is_right and not trial.set_aside
    return False


def _first_visit_that_differs(
    pair: tuple[Entry, Entry], logs: Sequence[Sequence[Entry]]
) -> tuple[Entry, ...] | None:
    visits = (
        [e for e in log if e.number == own.number]
        for own, log in zip(pair, logs, strict=True)
    )
    for both in zip(*visits, strict=False):
        values = [np.ravel(each.value) for each in both if each.value is not None]
        if len(values) == 2 and find_mismatch(Leaf("", *values), Tolerance(CLOSE, 0)):
            return both
    return None
