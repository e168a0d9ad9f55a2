"""The lecture's models, in exact sums and high precision."""

import math
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import numpy as np
from flint import arb, ctx
from numpy.typing import ArrayLike

from ...verify.expected import EPS, FEW, UNDERFLOW, Expected, Fields

ACCURACY = 1e-12
EVIDENCE_ACCURACY = 1e-5  # of max(1, |value|), however large the terms that cancel

ORDINARY = 1e25  # up to this size, and down to its reciprocal, the usual bits suffice
MANY_BITS = 2048  # the worst case, data of 1e308 with a variance of 5e-324, takes 1,600


def _with_enough_bits(model: Callable[..., Fields]) -> Callable[..., Fields]:
    """Extreme arguments make huge terms that cancel, and only they pay for it."""

    @wraps(model)
    def solve(*values: ArrayLike, **named: ArrayLike) -> Fields:
        sizes = abs(np.hstack([*values, *named.values()]).astype(float))
        extreme = (sizes > ORDINARY) | ((sizes > 0) & (sizes < 1 / ORDINARY))
        with ctx.workprec(MANY_BITS if extreme.any() else ctx.prec):
            return model(*values, **named)

    return solve


def _tally(x: ArrayLike) -> list[tuple[arb, int]]:
    """The distinct observations, and how often each comes."""
    values, times = np.unique(np.asarray(x, dtype=float), return_counts=True)
    return list(zip(map(arb, values.tolist()), times.tolist(), strict=True))


def _rounded(value: Any) -> Any:
    return np.array(value, dtype=object).astype(float)


@np.errstate(over="ignore")
def _estimate(
    estimates: Sequence[Any],
    variance: Any,
    evidence: Sequence[Any],
    posterior: Sequence[Any],
    observations: int = 0,
    magnitude: float = 0.0,
    sensitivity: float = 0.0,
) -> Fields:
    """Attach tolerances to ML, MAP and LMS, and add up the log evidence's terms."""
    long_sum = observations * EPS
    relative = ACCURACY + long_sum
    ml, map_, lms = map(_rounded, estimates)
    variance, parameters = _rounded(variance), _rounded(posterior)
    scale = np.maximum(abs(lms), magnitude)

    def within(value: Any, scale: Any, low: float = -np.inf) -> Expected:
        size = np.where(np.isfinite(value), np.maximum(abs(value), scale), 0)
        return Expected(value, relative * size + UNDERFLOW, low=low)

    # The 1 allows for gammaln and log near their zeros.
    terms = sensitivity + sum(1 + abs(term) for term in evidence)
    rounding = float((FEW + long_sum) * terms)
    log_evidence = float(sum(evidence))
    promised = EVIDENCE_ACCURACY * max(1, abs(log_evidence))
    slack = min(rounding, promised) if math.isfinite(log_evidence) else 0
    return {
        "ml": within(ml, scale),
        "map": within(map_, scale),
        "lms": within(lms, scale),
        "variance": within(variance, scale**2, low=0),
        "log_evidence": Expected(log_evidence, slack),
        "posterior": within(parameters, 0),
    }


def _dirichlet_mode(counts: Sequence[float], alpha: Sequence[float]) -> list[Any]:
    """The density is a product of powers, and each positive power claims its share."""
    powers = [arb(count - 1) + a for count, a in zip(counts, alpha, strict=True)]
    if claims := [power for power in powers if power > 0]:
        return [power / sum(claims) if power > 0 else 0 for power in powers]
    level = [power == 0 for power in powers]
    return level if sum(level) == 1 else [math.nan] * len(powers)


def _dirichlet(
    counts: Sequence[float], alpha: Sequence[float], any_order: bool, classes: Any
) -> Fields:
    prior = [arb(a) for a in alpha]
    posterior = [a + count for a, count in zip(prior, counts, strict=True)]
    total, n = sum(posterior, arb(0)), arb(sum(counts))
    evidence = [p.lgamma() for p in posterior] + [-a.lgamma() for a in prior]
    evidence += [sum(prior, arb(0)).lgamma(), -total.lgamma()]
    if any_order:
        evidence += [(n + 1).lgamma()] + [-arb(c + 1).lgamma() for c in counts]

    ml = [count / n for count in counts]
    lms = [p / total for p in posterior]
    variance = [p * (total - p) / (total**2 * (total + 1)) for p in posterior]
    estimates = [field[classes] for field in (ml, _dirichlet_mode(counts, alpha), lms)]
    return _estimate(estimates, variance[classes], evidence, posterior)


@_with_enough_bits
def beta_binomial(k: float, n: float, a: float, b: float) -> Fields:
    return _dirichlet([k, n - k], [a, b], any_order=True, classes=0)


@_with_enough_bits
def beta_geometric(x: ArrayLike, a: float, b: float) -> Fields:
    failures = float(np.sum(np.asarray(x, dtype=float) - 1))
    return _dirichlet([np.size(x), failures], [a, b], any_order=False, classes=0)


@_with_enough_bits
def dirichlet_multinomial(counts: ArrayLike, alpha: ArrayLike) -> Fields:
    seen, prior = (np.asarray(v, dtype=float).tolist() for v in (counts, alpha))
    return _dirichlet(seen, prior, any_order=True, classes=slice(None))


def _gamma(
    power: arb, decay: arb, factor: arb, shape: float, rate: float, observations: int
) -> Fields:
    """The likelihood is exp(factor) theta^power exp(-decay theta)."""
    new_shape, new_rate = power + shape, decay + rate
    unbounded = math.inf if power > 0 else math.nan
    ml = power / decay if decay > 0 else unbounded
    excess = power - 1 + shape
    estimates = (ml, excess / new_rate if excess > 0 else 0, new_shape / new_rate)
    evidence = [factor, shape * arb(rate).log(), -arb(shape).lgamma()]
    evidence += [new_shape.lgamma(), -new_shape * new_rate.log()]
    variance = new_shape / new_rate**2
    posterior = [new_shape, new_rate]

    # Rounding the new rate moves its logarithm by EPS, however small that is.
    sensitivity = float(new_shape)
    return _estimate(
        estimates, variance, evidence, posterior, observations, sensitivity=sensitivity
    )


@_with_enough_bits
def gamma_poisson(x: ArrayLike, shape: float, rate: float) -> Fields:
    tally = _tally(x)
    events = sum((value * times for value, times in tally), arb(0))
    factor = -sum(((value + 1).lgamma() * times for value, times in tally), arb(0))
    return _gamma(events, arb(np.size(x)), factor, shape, rate, np.size(x))


@_with_enough_bits
def gamma_exponential(x: ArrayLike, shape: float, rate: float) -> Fields:
    time = sum((value * times for value, times in _tally(x)), arb(0))
    return _gamma(arb(np.size(x)), time, arb(0), shape, rate, np.size(x))


@_with_enough_bits
def gaussian_gaussian(
    x: ArrayLike, noise_variance: float, prior_mean: float, prior_variance: float
) -> Fields:
    tally, n = _tally(x), np.size(x)
    noise, prior = arb(noise_variance), arb(prior_variance)
    total = sum((value * times for value, times in tally), arb(0))
    variance = 1 / (1 / prior + n / noise)
    mean = variance * (prior_mean / prior + total / noise)

    # evidence = likelihood * prior / posterior, at any theta: here at the mean.
    # A ball around 0 has a product with itself, but no power.
    misfit = sum(((v - mean) * (v - mean) * times for v, times in tally), arb(0))
    pull = (mean - prior_mean) * (mean - prior_mean)
    evidence = [-n * (2 * arb.pi()).log() / 2, -n * noise.log() / 2]
    evidence += [-misfit / (2 * noise), -pull / (2 * prior)]
    evidence += [-prior.log() / 2, variance.log() / 2]

    magnitude = max([abs(prior_mean), *(abs(float(value)) for value, _ in tally)])
    estimates = (total / n, mean, mean)
    fields = _estimate(estimates, variance, evidence, [mean, variance], n, magnitude)
    tolerances = [fields["lms"].tolerance, fields["variance"].tolerance]
    return fields | {"posterior": Expected(fields["posterior"].value, tolerances)}


def uniform_uniform(x: ArrayLike) -> Fields:
    n = np.size(x)
    m = float(np.max(np.asarray(x, dtype=float), initial=0))
    if m == 1:
        return _estimate((1, 1, 1), 0, [-math.inf], [1, n])

    def moment(k: int) -> arb:
        """The integral of theta^k times the likelihood theta^-n, over [m, 1]."""
        power = k - n + 1
        return (1 - arb(m) ** power) / power if power else -arb(m).log()

    mode = m if n else math.nan
    mean = moment(1) / moment(0)
    variance = moment(2) / moment(0) - mean**2
    peak = -(n - 1) * arb(m).log() if n else arb(0)
    return _estimate(
        (mode, mode, mean), variance, [peak, moment(0).log() - peak], [m, n]
    )
