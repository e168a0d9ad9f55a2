"""The lecture's fields from conjugate-models and scipy.stats, as their users would."""

import numpy as np
from conjugate import distributions as laws
from conjugate import models
from scipy import special, stats


def beta_binomial(k, n, a, b):
    after = models.binomial_beta(n=n, x=k, prior=laws.Beta(a, b))
    mode = (after.alpha - 1) / (after.alpha + after.beta - 2)
    return k / n, mode, *after.dist.stats(), stats.betabinom.logpmf(k, n, a, b)


def beta_geometric(x, a, b):
    total = x.sum()
    after = models.geometric_beta(x_total=total, n=x.size, prior=laws.Beta(a, b))
    mode = (after.alpha - 1) / (after.alpha + after.beta - 2)
    evidence = special.betaln(after.alpha, after.beta) - special.betaln(a, b)
    return x.size / total, mode, *after.dist.stats(), evidence


def dirichlet_multinomial(counts, alpha):
    after = models.multinomial_dirichlet(x=counts, prior=laws.Dirichlet(alpha))
    mode, law = (after.alpha - 1) / (after.alpha - 1).sum(), after.dist
    evidence = stats.dirichlet_multinomial.logpmf(counts, alpha, counts.sum())
    return counts / counts.sum(), mode, law.mean(), law.var(), evidence


def _gamma(events, time, shape, rate, factor):
    # For waiting times too: its exponential_gamma swaps the count and the time.
    after = models.poisson_gamma(x_total=events, n=time, prior=laws.Gamma(shape, rate))
    evidence = special.gammaln(after.alpha) - after.alpha * np.log(after.beta)
    evidence += factor + shape * np.log(rate) - special.gammaln(shape)
    return events / time, (after.alpha - 1) / after.beta, *after.dist.stats(), evidence


def gamma_poisson(x, shape, rate):
    return _gamma(x.sum(), x.size, shape, rate, -special.gammaln(x + 1).sum())


def gamma_exponential(x, shape, rate):
    return _gamma(x.size, x.sum(), shape, rate, 0)


def gaussian_gaussian(x, noise, mean, variance):
    total, prior = x.sum(), laws.Normal(mean, variance**0.5)
    law = models.normal_known_variance(
        x_total=total, n=x.size, var=noise, prior=prior
    ).dist
    centre, spread = law.stats()
    evidence = stats.norm.logpdf(x, centre, noise**0.5).sum()
    evidence += prior.dist.logpdf(centre) - law.logpdf(centre)
    return total / x.size, centre, centre, spread, evidence
