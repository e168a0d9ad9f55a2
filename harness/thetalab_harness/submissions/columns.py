"""The rows of a loop or of the runs, as columns of numbers that can be related."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..verify.expected import Array
from .sites import Site
from .trace import Cell, Key, Row

MOST_ROWS = 4000
EXACT = 1e-6  # roots loses half the digits at a double root

# A name breaks ties. It says what a number is only if it says nothing else.
PLAIN = (
    r"theta|theat|teta|th|θ|p|t|x|hat|chapeau|est\w*|the|is|of|value|du|de|le|a|self"
)
ROLES = {
    "ml": r"ml|mle|e?mv|max(imum)?likelihood|max(imum)?vraisemblance",
    "map": r"map|max(imum)?posteriori|posteriori",
    "ones": r"n1|k|heads|ones|nones|successes",
    "zeros": r"n0|tails|zeros|nzeros|failures",
}


@dataclass(eq=False)
class Column:
    key: Key
    site: Site
    label: str
    values: Array  # NaN where it is no single real number
    present: Any  # a mask
    precision: Array
    time: float
    own: bool = True  # or else from an outer loop, or from before the loop

    @cached_property
    def seen(self) -> Array:
        return self.values[self.present]

    @cached_property
    def distinct(self) -> int:
        return len(np.unique(self.seen))

    @cached_property
    def is_whole(self) -> bool:
        return bool(
            np.all(
                (self.seen >= 0)
                & (self.seen == np.floor(self.seen))
                & (self.seen < 1e9)
            )
        )

    @cached_property
    def is_number(self) -> bool:
        """Whether the script holds it, and it always is one real number."""
        held = self.key.kind in ("value", "element", "array")
        return held and bool(np.isfinite(self.seen).all())

    @property
    def is_continuous(self) -> bool:
        return not self.is_whole and self.distinct > max(0.3 * len(self.seen), 2)

    def covers(self, rows: Any, share: float = 1) -> bool:
        return bool((self.present | ~rows).mean() >= share)

    @cached_property
    def tolerance(self) -> Array:
        """What printing or rounding may have cost. N1 / 20 has two decimals anyway."""
        if self.key.kind == "printed":  # a bare 0 or 1 does not stand for 0.3 or 0.7
            return EXACT + np.where(self.precision > 0.01, 5e-6, self.precision)
        decimals = next(
            (
                k
                for k in range(2, 6)
                if np.array_equal(self.seen, self.seen.round(k), equal_nan=True)
            ),
            0,
        )
        rounded = decimals > 2 or (decimals and "round" in self.site.text)
        return np.full(
            len(self.values), EXACT + (0.5 * 10.0**-decimals if rounded else 0)
        )

    @cached_property
    def role(self) -> str:
        name = (
            re.sub(r"[(\[{][^'\"]*$", "", self.label)
            if self.key.kind != "printed"
            else self.label
        )
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=theta)|(?<=θ)", " ", name).lower()
        words = [
            w for w in re.findall(r"[^\W_]+", spaced) if not re.fullmatch(PLAIN, w)
        ]
        joined = re.sub(r"^[pt](?=ml|map)", "", "".join(words))
        role = next((role for role, p in ROLES.items() if re.fullmatch(p, joined)), "")
        is_part = self.key.kind in ("element", "size", "cubic", "ones")
        return "" if is_part else role

    @property
    def group(self) -> tuple[Any, ...]:
        """The same for the elements of one array, and the numbers of one print."""
        return self.key.site, self.key.kind, self.key.callers


@dataclass(eq=False)
class Table:
    site: int
    rows: Sequence[Row]  # for the elements of arrays, the row of each
    columns: list[Column]
    cubics: list[Column]  # whose values have four coefficients to a row
    of_arrays: bool = False

    @cached_property
    def natural(self) -> Any:
        """A mask for the rows whose random numbers were not steered."""
        return np.array([not row.run.steered for row in self.rows])

    @cached_property
    def failed(self) -> Any:
        return np.array([row.failed for row in self.rows])

    @cached_property
    def outer(self) -> Any:
        """A number for each row, the same within one time through its loop."""
        return np.array(
            [id(row if self.of_arrays else row.parent) for row in self.rows]
        )


def tables_of(site: int, rows: Sequence[Row], sites: Sequence[Site]) -> Iterator[Table]:
    """One of their single numbers, and one for the elements of each size of array."""
    rows = sorted(rows, key=lambda row: not row.run.steered)[:MOST_ROWS]
    cells: dict[tuple[Key, bool], dict[int, Cell]] = defaultdict(dict)
    for k, row in enumerate(rows):
        for key, cell in row.cells.items():
            cells[key, True][k] = cell
        outer = row.parent
        while outer:
            for key, cell in outer.cells.items():
                if cell.time < row.time and key.kind in ("value", "element"):
                    cells[key, False].setdefault(k, cell)
            outer = outer.parent

    columns, cubics = [], []
    arrays: dict[Any, list[tuple[Key, dict[int, Cell]]]] = defaultdict(list)
    for (key, own), found in cells.items():
        if key.kind == "array":
            arrays[key.part[1:]].append((key, found))
        elif key.kind == "cubic":
            cubics.append(_column(key, own, found, rows, sites, (4,)))
        elif (
            np.isfinite((column := _column(key, own, found, rows, sites)).seen).any()
            or column.role
        ):
            columns.append(column)
    columns.sort(key=lambda column: (column.own, column.time))
    yield Table(site, rows, columns, cubics)
    for each in arrays.values():
        if len(each) > 1:
            yield _of_arrays(site, rows, each, columns, sites)


def _column(
    key: Key,
    own: bool,
    found: dict[int, Cell],
    rows: Sequence[Row],
    sites: Sequence[Site],
    shape: tuple[int, ...] = (),
) -> Column:
    values, precision = np.full((len(rows), *shape), np.nan), np.zeros(len(rows))
    where, first = list(found), next(iter(found.values()))
    if shape:
        found = {k: cell for k, cell in found.items() if len(cell.value) == 4}
    if found:
        values[list(found)] = [cell.value for cell in found.values()]
        precision[list(found)] = [cell.precision for cell in found.values()]
    present = np.zeros(len(rows), bool)
    present[where] = True
    label = first.label or (sites[key.site].name if key.kind != "printed" else "")
    # A later place in the code comes later, however long the loops before it took.
    fullest = max(where, key=lambda k: len(rows[k].cells))
    time = _rank(rows[fullest], key) if own else first.time - 1e12
    return Column(key, sites[key.site], label, values, present, precision, time, own)


def _rank(row: Row, key: Key) -> int:
    return sum(cell.time < row.cells[key].time for cell in row.cells.values())


def _of_arrays(
    site: int,
    rows: Sequence[Row],
    arrays: list[tuple[Key, dict[int, Cell]]],
    scalars: list[Column],
    sites: Sequence[Site],
) -> Table:
    lengths: dict[int, int] = {}
    for _, found in arrays:
        for k, cell in found.items():
            lengths[k] = max(lengths.get(k, 0), len(cell.value))
    origin = np.repeat(list(lengths), list(lengths.values()))
    starts = dict(
        zip(lengths, np.cumsum([0, *lengths.values()]).tolist(), strict=False)
    )
    columns = [
        replace(
            c,
            values=c.values[origin],
            present=c.present[origin],
            precision=c.precision[origin],
            own=False,
        )
        for c in scalars
        if c.is_number
    ]
    for key, found in arrays:
        values, present = np.full(len(origin), np.nan), np.zeros(len(origin), bool)
        for k, cell in found.items():
            part = slice(starts[k], starts[k] + len(cell.value))
            values[part], present[part] = cell.value, True
        k, cell = max(found.items(), key=lambda item: len(rows[item[0]].cells))
        time = _rank(rows[k], key)
        label = cell.label or sites[key.site].name
        columns.append(
            Column(
                key,
                sites[key.site],
                label,
                values,
                present,
                np.zeros(len(origin)),
                time,
            )
        )
    columns.sort(key=lambda column: (column.own, column.time))
    return Table(site, [rows[k] for k in origin], columns, [], of_arrays=True)
