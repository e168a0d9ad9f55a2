"""Do two scripts draw from the same distribution?

Each of the student's runs is paired with a run of the model on the same given values.
If the student is right, the two results of a pair are exchangeable. So the difference
of any statistic has a random sign, and Hoeffding's inequality bounds the sum of these
differences. The bound holds for every distribution and every number of runs.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

FALSE_ALARM = 1e-8  # for one test; a script has far fewer than 100 of them
SHARES = (0.02, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.98)  # at which CDFs are compared
SUMMARY = (
    *("length", "first entry", "last entry", "mean", "spread", "minimum", "maximum"),
    *("mean step", "number of distinct entries"),
)


class Evidence(NamedTuple):
    """The statistic in which two samples differ most."""

    score: float  # in standard deviations
    tests: int  # of which it is the largest
    feature: str
    group: int  # in which that feature differs most

    def is_beyond(self, chance: float) -> bool:
        """True if correct code gets such a score with less than this probability."""
        return self.score > math.sqrt(2 * math.log(2 * self.tests / chance))


def features(results: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """The numbers by which results are compared, each with a value for every run."""
    found, scalars = dict[str, Any](), []
    for name in results[0]:
        arrays = [np.real(each[name]).ravel() for each in results]
        if all(array.size == 1 for array in arrays):
            found[name] = np.concatenate(arrays)
            scalars.append(name)
            continue
        table = _summaries(arrays)
        found |= {
            f"the {word} of {name}": table[:, k] for k, word in enumerate(SUMMARY)
        }
    if len(scalars) > 1:  # their sum and product show how they depend on each other
        found[" + ".join(scalars)] = sum(found[name] for name in scalars)
        found[" * ".join(scalars)] = math.prod(found[name] for name in scalars)
    return found


def _summaries(arrays: Sequence[Any]) -> Any:
    """A row for each array, with the numbers that SUMMARY names."""
    table, sizes = (
        np.zeros((len(arrays), len(SUMMARY))),
        np.array([x.size for x in arrays]),
    )
    for size in np.unique(sizes[sizes > 0]):
        rows = np.flatnonzero(sizes == size)
        x = np.array([arrays[k] for k in rows.tolist()])
        step = abs(np.diff(x)).sum(axis=1) / size
        distinct = 1 + np.count_nonzero(np.diff(np.sort(x)), axis=1)
        spread = x.mean(axis=1), x.std(axis=1), x.min(axis=1), x.max(axis=1)
        table[rows] = np.c_[sizes[rows], x[:, 0], x[:, -1], *spread, step, distinct]
    return table


def strongest_evidence(table: Mapping[str, Any], groups: Any) -> Evidence:
    """The first half of each feature is the student's, and the second the model's.

    Pairs in one group have the same or similar given values.
    """
    members = [np.flatnonzero(groups == group) for group in np.unique(groups)]
    best, tests = Evidence(0, 0, next(iter(table)), 0), 0
    for name, values in table.items():
        pairs = np.reshape(values, (2, -1))
        differences = [_differences(pairs[:, each]) for each in members]
        sums = np.array([each.sum(axis=1) for each in differences])
        squares = np.array([(each**2).sum(axis=1) for each in differences])
        scores = abs(sums) / np.sqrt(squares + 1e-300)
        pooled = abs(sums.sum(axis=0)) / np.sqrt(squares.sum(axis=0) + 1e-300)
        tests += scores.size + pooled.size
        if (score := max(scores.max(), pooled.max())) > best.score:
            group = groups[members[scores.max(axis=1).argmax()][0]]
            best = Evidence(float(score), 0, name, int(group))
    return best._replace(tests=tests)


def _differences(pairs: Any) -> Any:
    """A row for each statistic of the ranks, and a column for each pair."""
    # Rounding must not tell equal values apart.
    scale = abs(pairs[np.isfinite(pairs)]).max(initial=0) or 1
    values = np.round(pairs / scale, 9)
    ordered = np.sort(values, axis=None)
    ranks = np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right")
    ranks = ranks / (2 * values.size)
    distance = abs(ranks - 0.5)
    statistics = np.array(
        [
            ranks,
            distance,
            distance < 0.25,
            distance > 0.45,
            *(ranks < s for s in SHARES),
        ]
    )
    return statistics[:, 0] - statistics[:, 1]
