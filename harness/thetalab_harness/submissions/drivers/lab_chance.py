"""Seed every source of randomness for each run, whatever seeds the student gives."""

import os
import random
from random import Random
from typing import Any

import numpy as np
from numpy.random import Generator, RandomState


class Run:
    # "low" and "high" fix the uniforms; "far" sends half the Gaussians far out.
    kind = ""
    bits = np.random.PCG64(0)  # behind all of NumPy's generators


def steered_uniforms(u: Any) -> Any:
    fixed = {"low": 1e-9, "high": 1 - 1e-9}.get(Run.kind)
    return u if fixed is None else u * 0 + fixed


def steered_gaussians(z: Any) -> Any:
    return z * (1 + 29 * (abs(z) > 0.67)) if Run.kind == "far" else z


SOURCE = Generator(Run.bits)


class Steered:
    def seed(self, *_: Any, **__: Any) -> None:
        pass

    def random(self, size: Any = None, *_: Any, **__: Any) -> Any:
        return steered_uniforms(SOURCE.random(size))

    def standard_normal(self, size: Any = None, *_: Any, **__: Any) -> Any:
        return steered_gaussians(SOURCE.standard_normal(size))

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        return low + np.subtract(high, low) * self.random(_size(size, low, high))

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        if np.any(np.less(scale, 0)):
            raise ValueError("scale < 0")
        z = self.standard_normal(_size(size, loc, scale))
        return loc + (scale if np.ndim(scale) == 0 else np.asarray(scale)) * z


def _size(size: Any, *parameters: Any) -> Any:
    return (np.broadcast(*parameters).shape or None) if size is None else size


class NewStyle(Steered, Generator):
    def __init__(self, *_: Any, **__: Any) -> None:
        Generator.__init__(self, Run.bits)


class OldStyle(Steered, RandomState):
    random_sample = sample = ranf = Steered.random

    def __init__(self, *_: Any, **__: Any) -> None:
        RandomState.__init__(self, Run.bits)

    def rand(self, *shape: Any) -> Any:
        return self.random(shape or None)

    def randn(self, *shape: Any) -> Any:
        return self.standard_normal(shape or None)


class Plain(Random):
    def seed(self, *_: Any, **__: Any) -> None:
        Random.seed(self, int(SOURCE.integers(2**62)))

    def random(self) -> float:
        return steered_uniforms(SOURCE.random())

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        return mu + sigma * steered_gaussians(SOURCE.standard_normal())

    normalvariate = gauss


def take_over() -> None:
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


def begin(number: int, kind: str) -> None:
    Run.kind = kind
    Run.bits.state = np.random.PCG64([number, kind not in ("complete", "short")]).state
