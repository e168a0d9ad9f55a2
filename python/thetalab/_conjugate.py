"""The updates that several of the lecture's models share."""

from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ._arguments import check_evidence
from ._arrays import Doubles
from ._logarithms import log_growth, log_ratio, log_rising

Value = TypeVar("Value", float, Doubles)


class Estimate(NamedTuple, Generic[Value]):
    """Three estimates, with the posterior's variance, evidence and parameters."""

    ml: Value
    map: Value
    lms: Value
    variance: Value
    log_evidence: float
    posterior: Doubles


@np.errstate(all="ignore")
def dirichlet_update(
    counts: Doubles, alpha: Doubles, log_orders: float
) -> Estimate[Doubles]:
    """A Dirichlet prior meets counts that can come in exp(log_orders) orders."""
    posterior = alpha + counts
    total = posterior.sum()
    lms = posterior / total

    # 1 - lms would lose its digits for a class that holds nearly everything.
    others = np.where(lms > 0.5, posterior[lms <= 0.5].sum() / total, 1 - lms)
    variance = lms * others / (total + 1)

    # Only classes whose parameter exceeds 1 share in the mode. If there is none,
    # it is the vertex of a parameter equal to 1, provided that there is just one.
    excess = (counts - 1) + alpha
    share = np.maximum(excess, 0)
    if not share.any():
        share = np.float64(excess == 0) * (np.count_nonzero(excess == 0) == 1)

    # One order has the chance B(posterior) / B(alpha), a ratio of rising products.
    n = counts.sum()
    powers = np.sum(counts * log_ratio(posterior, total))
    rising = log_rising(alpha, counts).sum() - log_rising(alpha.sum(), n)
    log_evidence = float(log_orders + powers + rising)
    check_evidence(log_evidence)
    ml = counts / n
    return Estimate(ml, share / share.sum(), lms, variance, log_evidence, posterior)


def beta_update(counts: Doubles, alpha: Doubles, log_orders: float) -> Estimate[float]:
    """A Beta prior is a Dirichlet prior of two classes, seen from the first."""
    both = dirichlet_update(counts, alpha, log_orders)
    ml, map_, lms, variance = (float(field[0]) for field in both[:4])
    return Estimate(ml, map_, lms, variance, both.log_evidence, both.posterior)


@np.errstate(all="ignore")
def gamma_update(
    events: float, time: float, shape: float, rate: float, log_orders: float
) -> Estimate[float]:
    """A Gamma prior meets exp(log_orders) theta^events exp(-theta time) / events!."""
    new_shape = shape + events
    new_rate = rate + time
    ml = float(np.divide(events, time))

    # With a shape of at most 1, the density is highest at 0.
    map_ = max((events - 1) + shape, 0) / new_rate
    lms = new_shape / new_rate

    # The integral is shape (shape + 1) ... (new_shape - 1) / events!, times
    # (rate / new_rate)^shape / new_rate^events.
    powers = events * log_ratio(new_shape / (events + 1), new_rate)
    rising = log_rising(shape, events) - log_rising(1, events)
    log_evidence = float(log_orders + powers + rising - shape * log_growth(rate, time))
    check_evidence(log_evidence)
    posterior = np.array([new_shape, new_rate])
    return Estimate(ml, map_, lms, lms / new_rate, log_evidence, posterior)
