"""Working on arrays of problems."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

# As in NumPy itself, a result with no dimensions is a plain np.float64.
Doubles: TypeAlias = NDArray[np.float64]


def broadcast(caller: str, *arrays: Doubles) -> tuple[Doubles, ...]:
    """Stretch the arrays to one size."""
    if len({array.shape for array in arrays}) == 1:
        return arrays
    try:
        return np.broadcast_arrays(*arrays)
    except ValueError:
        raise ValueError(f"{caller}: the arguments' sizes do not match") from None


def in_blocks(solve: Callable[..., Doubles], block: int, *arrays: Doubles) -> Doubles:
    """Call solve on a block of problems at a time, so that its work fits the cache."""
    flat = [array.reshape(-1) for array in arrays]
    result = np.empty(flat[0].size)
    for first in range(0, result.size, block):
        part = slice(first, first + block)
        result[part] = solve(*(array[part] for array in flat))
    return result.reshape(arrays[0].shape)[()]
