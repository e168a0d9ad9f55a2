"""Exact answers, from the definitions, with the error that each one may carry.

Nothing here imports the twin, so it cannot share a twin's mistake.
"""

from flint import ctx

from . import ascent, coin, integrals, lab, lecture

# 57 digits: the worst cancellation, a variance of data near 1, takes 32 of them.
ctx.prec = 192

__all__ = ["ascent", "coin", "integrals", "lab", "lecture"]
