"""Python's end of the random stream that both languages share.

Both have the Mersenne Twister's uniforms. Every other law is made from them here, and
in the same way in drivers/stream/, an array being filled row by row.
"""

import random
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

import numpy as np

Twister = np.random.RandomState


class NotShared(Exception):
    """A law that Octave would draw in a way of its own."""


class Stream(Twister):
    """It answers for RandomState, for Generator, and for the functions of np.random."""

    twister, pending, used = Twister(0), 0, False

    def __init__(self, *_: Any, **__: Any) -> None:
        super().__init__(0)

    def restart(self, seed: int) -> None:
        Stream.pending, Stream.used = seed, False  # seeding is slow, and often needless

    def seed(self, *_: Any, **__: Any) -> None:
        """The user's own seed would part the two streams."""

    def random(self, size: Any = None, *_: Any, **__: Any) -> Any:
        if not Stream.used:
            Stream.used = True
            Stream.twister.seed([Stream.pending])
        return Stream.twister.random_sample(size)

    random_sample = sample = ranf = random

    def rand(self, *shape: Any) -> Any:
        return self.random(shape or None)

    def randn(self, *shape: Any) -> Any:
        return self.normal(size=shape or None)

    def standard_normal(self, size: Any = None, *_: Any, **__: Any) -> Any:
        return self.normal(size=size)

    def normal(self, loc: Any = 0, scale: Any = 1, size: Any = None) -> Any:
        from scipy.special import erfinv

        u = self._like(size, loc, scale)
        return loc + np.asarray(scale) * (np.sqrt(2) * erfinv(2 * u - 1))

    def uniform(self, low: Any = 0, high: Any = 1, size: Any = None) -> Any:
        return low + np.subtract(high, low) * self._like(size, low, high)

    def randint(
        self,
        low: Any,
        high: Any = None,
        size: Any = None,
        dtype: Any = int,
        endpoint: bool = False,
    ) -> Any:
        low, high = (0, low) if high is None else (low, high)
        span = np.subtract(high, low) + endpoint
        return np.asarray(low + np.floor(span * self._like(size, span))).astype(dtype)[
            ()
        ]

    integers = randint

    def permutation(self, x: Any) -> Any:
        items = np.arange(x) if np.ndim(x) == 0 else np.asarray(x)
        return items[np.argsort(self.random(len(items)))]

    def shuffle(self, x: Any) -> None:
        order = self.permutation(len(x))
        x[:] = x[order] if isinstance(x, np.ndarray) else [x[k] for k in order]

    def choice(
        self, a: Any, size: Any = None, replace: bool = True, p: Any = None
    ) -> Any:
        items = np.arange(a) if np.ndim(a) == 0 else np.asarray(a)
        if p is not None:
            raise NotShared("choice with p")
        if replace:
            return items[self.randint(len(items), size=size)]
        return self.permutation(items)[
            np.arange(np.prod(size or 1)).reshape(size or ())
        ]

    def _like(self, size: Any, *parameters: Any) -> Any:
        return self.random(
            (np.broadcast(*parameters).shape or None) if size is None else size
        )


def _not_shared(name: str) -> Any:
    def refuse(*_: Any, **__: Any) -> None:
        raise NotShared(name)

    return refuse


NUMPY = [name for name in dir(Twister) if name[0] != "_" and "state" not in name]
for _name in set(NUMPY) - set(vars(Stream)):
    setattr(Stream, _name, _not_shared(_name))

STREAM = Stream()
IN_NUMPY = {name: getattr(STREAM, name) for name in NUMPY if hasattr(np.random, name)}
IN_NUMPY |= {"RandomState": Stream, "default_rng": Stream}
IN_RANDOM: dict[str, Any] = {
    **{
        name: _not_shared(f"random.{name}")
        for name in random.__all__
        if name.endswith("variate")
    },
    **{
        name: getattr(STREAM, name) for name in ("seed", "random", "uniform", "shuffle")
    },
    **dict.fromkeys(("gauss", "normalvariate"), STREAM.normal),
    "randint": lambda a, b: int(STREAM.randint(a, b + 1)),
    "randrange": lambda *ends: IN_RANDOM["choice"](range(*ends)),
    "choice": lambda items: items[STREAM.randint(len(items))],
    "sample": lambda items, k: [items[j] for j in STREAM.permutation(len(items))[:k]],
}


@contextmanager
def sharing_the_stream(wanted: bool = True) -> Iterator[None]:
    with ExitStack() as patches:
        if wanted:
            patches.enter_context(patch.dict(vars(np.random), IN_NUMPY))
            patches.enter_context(patch.dict(vars(random), IN_RANDOM))
            patches.enter_context(patch("numpy.random.mtrand._rand", STREAM))  # SciPy's
        yield
