"""The mistakes that show in the two values themselves."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np


class Sample(NamedTuple):
    """One output of one case that differs, without its axes of length 1."""

    octave: Any
    python: Any
    shapes: list[tuple[int, ...]]  # of the arguments

    def same(self, a: Any, b: Any) -> bool:
        """Whether two arrays are alike, at the scale of this output."""
        size = np.abs(np.nan_to_num(self.octave, posinf=0, neginf=0)).max(initial=0)
        return np.shape(a) == np.shape(b) and np.allclose(a, b, 0, 1e-9 * size, True)


def _transposed(s: Sample) -> bool:
    return s.octave.ndim > 1 and s.same(s.octave.T, s.python)


def _reshape_order(s: Sample) -> bool:
    if s.octave.size != s.python.size:
        return False
    if s.octave.ndim > 1:
        return s.same(s.octave.ravel("F").reshape(s.octave.shape), s.python)
    shapes = (shape for shape in s.shapes if np.prod(shape) == s.octave.size)
    return any(
        s.same(s.octave.reshape(shape, order="F").ravel(), s.python) for shape in shapes
    )


def _index_base(s: Sample) -> bool:
    """Positions in one of the arguments, each one less."""
    most = max((np.prod(shape) for shape in s.shapes if shape), default=0)
    positions = (
        np.isreal(s.octave).all() and np.isin(s.octave, np.arange(1, most + 1)).all()
    )
    return bool(positions) and np.array_equal(s.octave - 1.0, s.python)


def _end_of_a_range(s: Sample) -> bool:
    values = np.atleast_1d(s.octave) + 0.0
    evenly = values.ndim == 1 and s.same(
        np.diff(values, 2), np.zeros(max(values.size - 2, 0))
    )
    return evenly and values.size > 1 and s.same(values[:-1], np.atleast_1d(s.python))


def _n_for_n_minus_1(s: Sample) -> bool:
    lengths = {n for shape in s.shapes for n in shape if n > 1}
    return any(
        s.same(s.octave * (1 - 1 / n) ** p, s.python) for n in lengths for p in (0.5, 1)
    )


def _complex_as_nan(s: Sample) -> bool:
    lost = np.where(np.imag(s.octave) != 0, np.nan, s.octave.real)
    return np.iscomplexobj(s.octave) and s.same(lost, s.python)


def _total(s: Sample) -> bool:
    return s.octave.size > 1 and any(
        s.same(f(s.octave), s.python) for f in (np.sum, np.mean, np.max, np.min)
    )


def _column_minus_1d(s: Sample) -> bool:
    square = s.octave.ndim == 1 and s.python.shape == s.octave.shape * 2
    # A diagonal matrix for a vector is another mistake.
    return bool(
        square
        and s.same(s.octave, np.diag(s.python))
        and np.count_nonzero(s.python) > len(s.python)
    )


def _in_another_order(s: Sample) -> bool:
    """The same eigenvalues, or the same columns apart from their signs."""
    if s.octave.shape != s.python.shape or s.octave.ndim not in (1, 2):
        return False
    if s.octave.ndim == 1:
        is_close = np.isclose(s.octave[:, None], s.python)
        return bool(is_close.any(axis=0).all() and is_close.any(axis=1).all())
    if s.same(s.octave, np.diag(np.diag(s.octave))):
        return _in_another_order(Sample(np.diag(s.octave), np.diag(s.python), []))
    cosines = abs(s.octave.conj().T @ s.python)
    cosines /= np.outer(*(np.linalg.norm(x, axis=0) for x in (s.octave, s.python)))
    return all(np.allclose(cosines.max(axis=axis), 1, 0, 1e-9) for axis in (0, 1))


@np.errstate(all="ignore")
def shows_other_eigenvectors(samples: Sequence[Sample]) -> bool:
    """Whether every sample differs only in the order or the signs of its columns."""
    return all(map(_in_another_order, samples))


SIGNS: dict[str, Callable[[Sample], bool]] = {
    "transposed": _transposed,
    "reshape order": _reshape_order,
    "index base": _index_base,
    "end of a range": _end_of_a_range,
    "n for n - 1": _n_for_n_minus_1,
    "complex as NaN": _complex_as_nan,
    "total for column sums": _total,
    "column minus 1-D": _column_minus_1d,
}


@np.errstate(all="ignore")
def shown_by(samples: Sequence[Sample]) -> str:
    """The mistake that every sample shows, if they are not all one coincidence."""
    varied = len({sample.octave.tobytes() for sample in samples}) > 2
    for name, sign in SIGNS.items():
        telling = varied or (name != "index base" and samples[0].octave.size > 2)
        if telling and all(map(sign, samples)):
            # A count that is one short, whatever the values, is no position.
            counts = all(
                s.octave.size == 1 and any(s.octave in shape for shape in s.shapes)
                for s in samples
            )
            return "" if name == "index base" and counts else name
    return ""
