"""Logarithms for the evidence, arranged so that no huge terms cancel."""

import numpy as np
from scipy.special import gammaln

from ._arrays import Doubles


@np.errstate(all="ignore")
def log_ratio(p: Doubles | float, q: Doubles | float) -> Doubles:
    """log(p / q), even where the quotient is beyond doubles."""
    # Doubles keep all their digits from exp(-708) to exp(709).
    direct = np.log(np.divide(p, q))
    return np.where(abs(direct) < 708, direct, np.log(p) - np.log(q))


@np.errstate(all="ignore")
def log_growth(x: Doubles | float, more: Doubles | float) -> Doubles:
    """log((x + more) / x), even where adding more leaves x as it was."""
    return np.where(more < x, np.log1p(more / x), log_ratio(x + more, x))


@np.errstate(all="ignore")
def log_rising(a: Doubles | float, n: Doubles | float) -> Doubles:
    """The log of a (a + 1) ... (a + n - 1) / (a + n)^n."""
    # The product is Gamma(a + n) / Gamma(a). In Stirling's formula for the two, the
    # huge terms cancel on paper, and what is left is about as large as n at most.
    rest = stirling_rest(a + n) - stirling_rest(a)
    return (a - 0.5) * log_growth(a, n) - n + rest


def stirling_rest(x: Doubles | float) -> Doubles:
    """What Stirling's formula lacks of log Gamma(x)."""
    # Gamma(x) = x! / x, and in this form the tiniest x does not overflow.
    stirling = (x - 0.5) * np.log(x) - x + np.log(2 * np.pi) / 2
    difference = gammaln(x + 1) - np.log(x) - stirling

    # From 100 on, the series is as good as the difference, and soon far better.
    series = 1 / (12 * x) - 1 / (360 * np.power(x, 3.0))
    return np.where(x < 100, difference, series)


def log_multinomial(counts: Doubles) -> float:
    """The log of the number of orders in which the counts can come."""
    # n! / prod(counts!), where log(n!) = n log(n + 1) + log_rising(1, n).
    n = counts.sum()
    powers = np.sum(counts * np.log((n + 1) / (counts + 1)))
    return float(powers + (log_rising(1, n) - log_rising(1, counts).sum()))
