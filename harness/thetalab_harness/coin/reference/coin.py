"""The lab's model, from the definition of its log posterior f."""

import math
from typing import Any

import numpy as np
from flint import arb, fmpq, fmpq_poly
from numpy.typing import ArrayLike

from ...verify.expected import EPS, FEW, UNDERFLOW, Array, Expected, Fields, elementwise

ZERO, ONE = arb(0), arb(1)


def exact_f(theta: Any, N0: float, N1: float, s: float, mu: float) -> arb:
    """log(likelihood times prior) at a point of [0, 1], with 0 log 0 = 0."""
    t = arb(theta)
    f = (mu - t) * (t - mu) / (2 * s) if s < math.inf else ZERO
    if N1:
        f += N1 * t.log()
    if N0:
        f += N0 * (-t).log1p()
    return f


def exact_slope(theta: float, N0: float, N1: float, s: float, mu: float) -> arb:
    """f' at a point that is not one of its poles."""
    t = arb(theta)
    slope = (mu - t) / s if s < math.inf else ZERO
    if N1:
        slope += N1 / t
    if N0:
        slope -= N0 / (ONE - t)
    return slope


def _doubles(*arguments: ArrayLike) -> tuple[Array, ...]:
    return np.broadcast_arrays(*(np.asarray(a, dtype=float) for a in arguments))


def _pulls(theta: Array, N0: Array, N1: Array, power: int) -> tuple[Array, Array]:
    """N1 / theta^power and N0 / (1 - theta)^power, with 0 for a zero count."""
    return (
        np.where(N1 == 0, 0, N1 / theta**power),
        np.where(N0 == 0, 0, N0 / (1 - theta) ** power),
    )


@np.errstate(all="ignore")
def curvature(theta: Array, N0: Array, N1: Array, s: Array) -> Array:
    """-f'', a sum of positive terms, which doubles get right."""
    from_ones, from_zeros = _pulls(theta, N0, N1, 2)
    return from_ones + from_zeros + 1 / s


@np.errstate(all="ignore")
def theta_ml(N0: ArrayLike, N1: ArrayLike) -> Expected:
    theta = elementwise(lambda zeros, ones: ones / (arb(zeros) + ones), N0, N1)
    return Expected(theta, 2 * EPS * theta, low=0, high=1)


@np.errstate(all="ignore")
def theta_map(N0: ArrayLike, N1: ArrayLike, s: ArrayLike, mu: ArrayLike) -> Expected:
    N0, N1, s, mu = _doubles(N0, N1, s, mu)

    # f' falls, so bisect on its sign. Positive doubles are ordered as their bits
    # are, so this settles one bit at a time, however small the answer.
    bits = np.zeros(N0.shape, dtype=np.int64)
    for bit in range(61, -1, -1):
        t = (bits + (1 << bit)).view(np.float64)
        rising = (t < 1) & (N1 / t - N0 / (1 - t) > (t - mu) / s)
        bits = bits + (rising.astype(np.int64) << bit)
    near = bits.view(np.float64)

    # That is right but for rounding, whose square is left after an exact Newton step.
    bend = curvature(near, N0, N1, s)
    free = near + elementwise(exact_slope, near, N0, N1, s, mu) / bend
    theta = np.clip(free, 0, 1)

    # 4 ulp, plus the effect of 4 ulp in s and mu: none if it stays at an end point.
    tilt = 4 * (abs(theta - mu) * np.spacing(s) / s + np.spacing(mu)) / s
    shift = np.fmax(tilt / bend - abs(free - theta), 0)
    return Expected(theta, 4 * np.spacing(theta) + shift, low=0, high=1)


@np.errstate(all="ignore")
def map_roots(N0: float, N1: float, s: float, mu: float) -> Expected:
    if s == math.inf and N0 + N1 > 0:
        return Expected([-math.inf, N1 / (N0 + N1), math.inf], 2 * EPS)
    s = 1.0 if s == math.inf else s  # with no data, the roots do not depend on s

    # s theta (1 - theta) f'(theta), multiplied out in exact fractions.
    n0, n1, v, m = (fmpq(*float(a).as_integer_ratio()) for a in (N0, N1, s, mu))
    t = fmpq_poly([0, 1])
    cubic: Any = v * n1 * (1 - t) - v * n0 * t - (t - m) * t * (1 - t)
    roots = [float(z.real) for z, times in cubic.complex_roots() for _ in range(times)]
    r = np.sort(roots)

    # How far rounding in the cubic's terms moves a simple root, or a double one.
    # `roots` solves an eigenvalue problem, which adds an error relative to 1.
    size = abs(r)
    terms = size**3 + (1 + mu) * size**2 + (mu + s * (N0 + N1)) * size + s * N1
    noise = 4 * FEW * terms
    simple = noise / abs((r - np.roll(r, 1)) * (r - np.roll(r, 2)))
    double = np.sqrt(noise / abs(3 * r - r.sum()))
    return Expected(r, np.fmin(simple, double) + FEW)


@np.errstate(all="ignore")
def log_posterior(
    theta: ArrayLike, N0: ArrayLike, N1: ArrayLike, s: ArrayLike, mu: ArrayLike
) -> Expected:
    theta, N0, N1, s, mu = _doubles(theta, N0, N1, s, mu)
    impossible = (theta < 0) | (theta > 1)
    impossible |= ((theta == 0) & (N1 > 0)) | ((theta == 1) & (N0 > 0))
    f = elementwise(exact_f, np.where(impossible, 0.5, theta), N0, N1, s, mu)
    f = np.where(impossible, -np.inf, np.where(np.isnan(theta), np.nan, f))

    # All three terms are negative, so their sum is as large as the largest.
    return Expected(f, np.where(np.isfinite(f), FEW * abs(f) + UNDERFLOW, 0))


@np.errstate(all="ignore")
def log_posterior_gradient(
    theta: ArrayLike, N0: ArrayLike, N1: ArrayLike, s: ArrayLike, mu: ArrayLike
) -> Expected:
    theta, N0, N1, s, mu = _doubles(theta, N0, N1, s, mu)
    from_ones, from_zeros = _pulls(theta, N0, N1, 1)
    terms = abs(from_ones) + abs(from_zeros) + (abs(theta) + mu) / s

    # At a pole or an infinite theta, only the arithmetic of doubles has an answer.
    regular = np.isfinite(terms)
    slope = elementwise(exact_slope, np.where(regular, theta, 0.5), N0, N1, s, mu)
    slope = np.where(regular, slope, from_ones - from_zeros - (theta - mu) / s)
    return Expected(slope, np.where(regular, FEW * terms, 0))


@np.errstate(all="ignore")
def max_stable_step(
    N0: ArrayLike, N1: ArrayLike, s: ArrayLike, mu: ArrayLike, map_slack: float = 0
) -> Expected:
    """`map_slack` is the further error of a MAP that comes from `roots`."""
    N0, N1, s, mu = _doubles(N0, N1, s, mu)
    mode = theta_map(N0, N1, s, mu)
    theta = mode.value
    bend = curvature(theta, N0, N1, s)
    step = np.where(np.isnan(theta), np.nan, 2 / bend)

    # The slope at the nearer end decides whether the maximum is a sloping end point.
    end = np.where(theta > 0.5, 1.0, 0.0)
    reachable = np.where(end == 1, N0, N1) == 0
    slope = elementwise(exact_slope, np.where(reachable, end, 0.5), N0, N1, s, mu)
    blocked = reachable & (np.where(end == 1, slope, -slope) > 0)
    undecided = reachable & (abs(slope) < 2 * FEW * (N0 + N1 + (end + mu) / s))
    undecided &= (N0 + N1 > 0) | (mu != end)

    # An error in theta changes the curvature by the third derivative times as much.
    third = 2 * sum(_pulls(theta, N0, N1, 3))
    tolerance = step * (FEW + third * (mode.tolerance + map_slack) / bend)
    return Expected(
        np.where(blocked, 0, step),
        np.where(blocked & ~undecided, 0, tolerance),
        other=np.where(blocked != undecided, 0, step),
    )


def experiments(
    seed: float, N: float, s: float, mu: float, count: int
) -> tuple[Array, Array]:
    """The true bias and the number of ones, for a seed's first experiments."""
    generator = np.random.RandomState([int(seed)])
    scale = (2 * arb(s)).sqrt()
    low, high = (((end - mu) / scale).erf() for end in (ZERO, ONE))
    thetas, ones = [], []
    for _ in range(count):
        theta = generator.random_sample()
        if s < math.inf:
            theta = float(mu + scale * (low + theta * (high - low)).erfinv())
        thetas.append(theta)
        ones.append(np.count_nonzero(generator.random_sample(int(N)) < theta))
    return np.array(thetas), np.array(ones, float)


def simulate(seed: float, N: float, s: float, mu: float) -> Fields:
    [theta], [ones] = experiments(seed, N, s, mu, 1)
    return {
        "theta_true": Expected(theta, 1e-12, low=0, high=1),
        "N0": Expected(N - ones),
        "N1": Expected(ones),
    }
