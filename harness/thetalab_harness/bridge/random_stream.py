"""Python's end of the random stream that both languages share.

Both have the Mersenne Twister's uniforms. Every other law is made from them here, and
in the same way in drivers/stream/, an array being filled row by row.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

import numpy as np

Twister, Generator = np.random.RandomState, np.random.Generator


class Stream:
    """The shared laws, under the names of RandomState and of Generator."""

    twister, pending, used = Twister(0), 0, False
    unshared = ""  # a law that was drawn, and that Octave would draw in its own way

    def restart(self, seed: int) -> None:
        """Seeding is slow, and can wait for the first draw."""
        Stream.pending, Stream.used, Stream.unshared = seed, False, ""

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
            return _unshared("choice", Twister)(a, size, replace, p)
        if replace:
            return items[self.randint(len(items), size=size)]
        return self.permutation(items)[
            np.arange(np.prod(size or 1)).reshape(size or ())
        ]

    def _like(self, size: Any, *parameters: Any) -> Any:
        return self.random(
            (np.broadcast(*parameters).shape or None) if size is None else size
        )


def _unshared(name: str, generator: Callable[[int], Any]) -> Any:
    def draw(*arguments: Any, **options: Any) -> Any:
        Stream.unshared = name
        return getattr(generator(int(STREAM.random() * 2**32)), name)(
            *arguments, **options
        )

    return draw


def _standing_in(base: Any, generator: Callable[[int], Any]) -> Any:
    """A subclass of NumPy's, as libraries ask for. Its other laws are not shared."""
    laws = (name for name in dir(base) if name[0] != "_" and not hasattr(Stream, name))
    others = [
        n for n in laws if "state" not in n and n not in ("bit_generator", "spawn")
    ]
    methods: Any = {name: staticmethod(_unshared(name, generator)) for name in others}
    methods["__init__"] = lambda self, *_, **__: base.__init__(self, np.random.PCG64(0))
    return type(base.__name__, (Stream, base), methods)


STREAM = _standing_in(Twister, Twister)()
IN_NUMPY = {
    name: getattr(STREAM, name)
    for name in dir(Twister)
    if name in np.random.__all__ and "state" not in name
}
IN_NUMPY["RandomState"] = type(STREAM)
IN_NUMPY["default_rng"] = _standing_in(Generator, np.random.default_rng)
IN_RANDOM: dict[str, Any] = {
    **{
        name: _unshared(name, random.Random)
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


ORIGINALS = {
    id(getattr(module, name)): shared
    for module, table in ((np.random, IN_NUMPY), (random, IN_RANDOM))
    for name, shared in table.items()
}


@contextmanager
def sharing_the_stream(wanted: bool, names: Any = ()) -> Iterator[None]:
    """`names` are those of a module that may have imported the functions already."""
    with ExitStack() as patches:
        if wanted:
            patches.enter_context(patch.dict(vars(np.random), IN_NUMPY))
            patches.enter_context(patch.dict(vars(random), IN_RANDOM))
            patches.enter_context(patch("numpy.random.mtrand._rand", STREAM))  # SciPy's
            for name, value in dict(names).items():
                if id(value) in ORIGINALS:
                    patches.callback(names.__setitem__, name, value)
                    names[name] = ORIGINALS[id(value)]
        yield
