"""Seed every source of randomness for each job, whatever seeds the student gives."""

import os
import random
from random import Random
from typing import Any

import numpy as np
from numpy.random import Generator, RandomState


class Job:
    """The state of the job under way."""

    is_widened = False  # whether half the Gaussian numbers lie far out
    bits = np.random.PCG64(0)  # behind all of NumPy's generators


SOURCE = Generator(Job.bits)


def widened(z: Any) -> Any:
    """As drivers/widened/randn.m."""
    return z * (1 + 7 * (abs(z) > 0.67)) if Job.is_widened else z


class Unseeded:
    """What NumPy's two kinds of generator have in common here."""

    def seed(self, *_: Any, **__: Any) -> None:
        pass

    def standard_normal(self, size: Any = None, *_: Any, **__: Any) -> Any:
        return widened(SOURCE.standard_normal(size))

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        x = SOURCE.normal(loc, scale, size)
        return (
            loc + scale * widened(np.subtract(x, loc) / scale) if Job.is_widened else x
        )


class NewStyle(Unseeded, Generator):
    """Stands in for `Generator` and `default_rng`."""

    def __init__(self, *_: Any, **__: Any) -> None:
        Generator.__init__(self, Job.bits)


class OldStyle(Unseeded, RandomState):
    """Stands in for `RandomState`, and for the functions of `numpy.random`."""

    def __init__(self, *_: Any, **__: Any) -> None:
        RandomState.__init__(self, Job.bits)

    def randn(self, *shape: Any) -> Any:
        return self.standard_normal(shape or None)


class Plain(Random):
    """Stands in for the module `random`."""

    def seed(self, *_: Any, **__: Any) -> None:
        pass

    def random(self) -> float:
        return SOURCE.random()

    def getrandbits(self, k: int) -> int:
        return int.from_bytes(SOURCE.bytes(k // 8 + 1)) % 2**k

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        return mu + sigma * widened(SOURCE.standard_normal())

    normalvariate = gauss


def take_over() -> None:
    """Put the stand-ins in place."""
    for module, owner in ((np.random, OldStyle()), (random, Plain())):
        for name in module.__all__:
            if name[0].islower() and hasattr(owner, name):
                setattr(module, name, getattr(owner, name))
    vars(np.random).update(
        default_rng=NewStyle, Generator=NewStyle, RandomState=OldStyle
    )
    vars(np.random.mtrand)["_rand"] = OldStyle()  # SciPy's
    vars(random).update(Random=Plain, SystemRandom=Plain)
    vars(os)["urandom"] = SOURCE.bytes


def begin(seed: int, is_widened: bool) -> None:
    """Start a job."""
    Job.is_widened = is_widened
    Job.bits.state = np.random.PCG64(seed).state
