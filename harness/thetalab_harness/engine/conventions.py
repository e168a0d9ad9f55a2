"""The differences of convention that the user accepts with `--allow`."""

from collections.abc import Collection, Mapping
from itertools import combinations
from typing import Any

import numpy as np

from ..errors import CannotRun
from .pairing import Leaf, output_of

# Other ways to lay out a result, in the order in which they are undone.
LAYOUTS = ("pages-first", "transposed", "diagonal", "zero-based")
ALLOWANCES = ("ties", *LAYOUTS, "signs", "defaults")
ALIKE = 1e-6  # of the largest entry; enough to tell which layout is meant

Layout = tuple[str, ...]


def split_allowance(text: str) -> tuple[str, str]:
    """The WHAT and the OUTPUT of WHAT:OUTPUT. The second may be empty."""
    what, colon, output = (part.strip() for part in text.partition(":"))
    if what.lower() not in ALLOWANCES:
        raise CannotRun(
            f"{what!r} cannot be allowed. Choose from: {', '.join(ALLOWANCES)}."
        )
    if colon and (not output or what.lower() == "defaults"):
        raise CannotRun(
            f"{text!r} must be {what} alone, or name an output after the colon."
        )
    return what.lower(), output


class Conventions:
    """Brings the ported side's results into the form of the other side's.

    A port must keep to one layout for each output. Otherwise an answer that is wrong
    by 1 in some cases would pass as zero-based.
    """

    def __init__(
        self, allow: Collection[str], aliases: Mapping[str, str], ported: str
    ) -> None:
        """`aliases` gives out1 and so on for the outputs' own names.

        `ported` is the role of the Python side, or the candidate's within one language.
        """
        self.allow, self.aliases, self.ported = allow, aliases, ported
        self.allowed = set[tuple[str, str]]()
        for what, where in map(split_allowance, allow):
            output = output_of(where)
            self.allowed.add((what, where))
            self.allowed.add((what, aliases.get(output, output) + where[len(output) :]))
        self._possible: dict[str, list[Layout]] = {}

    def also_allowing(self, *more: str) -> Conventions:
        """A new one, which has not yet learnt any layouts."""
        return Conventions([*self.allow, *more], self.aliases, self.ported)

    def allows(self, what: str, path: str) -> bool:
        """Whether this kind of difference is accepted in an output or argument."""
        return any(
            kind == what
            and (not where or f"{path}.".startswith((f"{where}.", f"{where}{{")))
            for kind, where in self.allowed
        )

    def arranged(self, leaf: Leaf, learns: bool) -> Leaf:
        """The leaf in the layout that fits best.

        If it `learns`, others are ruled out.
        """
        if not (
            self.allowed and all(isinstance(value, np.ndarray) for value in leaf[1:])
        ):
            return leaf
        ported, other = leaf[1:] if self.ported == "reference" else leaf[:0:-1]
        if leaf.path not in self._possible:
            kinds = [kind for kind in LAYOUTS if self.allows(kind, leaf.path)]
            self._possible[leaf.path] = [
                layout
                for n in range(len(kinds) + 1)
                for layout in combinations(kinds, n)
            ]
        forms = {
            each: _undone(each, ported, other) for each in self._possible[leaf.path]
        }
        if self.allows("signs", leaf.path):
            forms = {each: _with_signs_of(other, form) for each, form in forms.items()}
        distances = {each: _distance(form, other) for each, form in forms.items()}
        alike = [each for each in forms if distances[each] <= ALIKE]
        if learns and alike:
            self._possible[leaf.path] = alike
        best = forms[min(forms, key=distances.__getitem__)]
        return (
            Leaf(leaf.path, best, other)
            if self.ported == "reference"
            else Leaf(leaf.path, other, best)
        )


def _undone(layout: Layout, value: Any, other: Any) -> Any:
    if "pages-first" in layout and value.ndim == 3:
        value = np.moveaxis(value, 0, 2)
    if "transposed" in layout:
        value = value.T
    if "diagonal" in layout:
        value = _diagonal_like(other, value)
    if "zero-based" in layout and np.array_equal(
        value, np.round(value + 0.0), equal_nan=True
    ):
        # A negative number that both sides give stands for "not found".
        if value.squeeze().shape == other.squeeze().shape:
            is_missing = (value.real < 0) & (value == other.reshape(value.shape))
            return np.where(is_missing, value, value + 1.0)
        return np.asarray(value + 1.0)
    return value


def _diagonal_like(other: Any, value: Any) -> Any:
    """A vector as a diagonal matrix, or the reverse, whichever the other side has."""
    if value.squeeze().ndim <= 1 and other.ndim == 2 and value.size == min(other.shape):
        matrix = np.zeros(other.shape, value.dtype)
        np.fill_diagonal(matrix, value.ravel())
        return matrix
    is_matrix = value.ndim == 2 and other.squeeze().ndim <= 1
    if is_matrix and np.count_nonzero(value) == np.count_nonzero(value.diagonal()):
        return value.diagonal()
    return value


@np.errstate(all="ignore")
def _with_signs_of(other: Any, value: Any) -> Any:
    """Each column times the sign, or the complex phase, that brings it nearest."""
    value, other = value.squeeze() + 0.0, other.squeeze() + 0.0
    if np.shape(value) != np.shape(other) or np.size(value) < 2:
        return np.asarray(value)
    product = np.nansum(np.conj(value) * other, axis=0)
    sign = np.sign(product) if np.isrealobj(product) else product / abs(product)
    return value * np.where(np.isfinite(sign) & (product != 0), sign, 1)


@np.errstate(all="ignore")
def _distance(value: Any, other: Any) -> float:
    """The mean difference, as a share of the largest entry.

    Other shapes are furthest.
    """
    if value.size == other.size == 0:
        return 0.0
    if value.squeeze().shape != other.squeeze().shape:
        return np.inf
    first, second = (
        np.nan_to_num(x.ravel() + 0.0, posinf=0, neginf=0) for x in (value, other)
    )
    return float(
        np.minimum(abs(first - second) / (abs(second).max() or 1), 1e300).mean()
    )
