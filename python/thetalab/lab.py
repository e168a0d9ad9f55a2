"""The lab: estimate a coin's bias by ML, by MAP and by gradient ascent.

Change the parameters below, then run: python -m thetalab.lab
"""

import numpy as np

from thetalab import map_roots, max_stable_step, mygradientascent, simulate, theta_ml

seed = 42
N = 20
s = 0.1
mu = 0
x0 = 0.5
gamma = 0.02 / N
n = 1000

# seed picks the experiment, and N is its number of trials. The prior is a Gaussian
# of variance s around mu, cut to [0, 1]. The ascent takes n steps of size gamma
# from x0.

# Exercise 3a: draw a coin from the prior, toss it, and count the zeros and ones.
experiment = simulate(seed, N, s, mu)
theta_true = experiment.theta_true
N0 = experiment.N0
N1 = experiment.N1
print(f"Seed {seed:.0f}: {N:.0f} trials")
print(f"theta_true   = {theta_true:.6f}")
print(f"N0           = {N0}")
print(f"N1           = {N1}")

# The likelihood is highest at the share of ones.
theta_ML = theta_ml(N0, N1)
print(f"theta_ML     = {theta_ML:.6f}")

# Exercise 3b: f'(theta) = 0 leads to a cubic, which map_roots hands to roots.
# One root is <= 0 and one is >= 1, so the MAP is the middle one. Rounding may
# leave it a hair outside [0, 1].
cubic_roots = map_roots(N0, N1, s, mu)
theta_MAP = min(max(cubic_roots[1], 0.0), 1.0)
listed = ", ".join(f"{root:.6g}" for root in cubic_roots).replace("inf", "Inf")
print(f"cubic_roots  = {listed}")
print(f"theta_MAP    = {theta_MAP:.6f}")


# Exercise 4a: the log posterior and its gradient, as functions of x alone.
def f(x: float) -> float:
    return float(N1 * np.log(x) + N0 * np.log(1 - x) - (x - mu) ** 2 / (2 * s))


def f1(x: float) -> float:
    return N1 / x - N0 / (1 - x) - (x - mu) / s


# Exercise 4b: climb f.
theta_ascent = mygradientascent(f, f1, x0, gamma, n)

# Exercise 4c: the last iterate is an estimate only if it has reached the MAP.
close_enough = 1e-6  # the last digit that we print
gamma_limit = max_stable_step(N0, N1, s, mu)
if abs(theta_ascent - theta_MAP) < close_enough:
    print(f"theta_ascent = {abs(theta_ascent):.6f}")
    print("The ascent reached theta_MAP.")
else:
    print("The ascent did not reach theta_MAP.")
    if gamma_limit == 0:
        print("The maximum is an end point, where the slope of f is not zero.")
        print("So no step size stops there: the ascent goes on and leaves [0, 1].")
    elif gamma >= gamma_limit:
        print("Its steps are too long, so it overshoots the maximum.")
        print(f"Take gamma below {gamma_limit:.3g}.")
    elif not 0 < theta_ascent < 1:
        print("It left [0, 1], and outside it f1 does not lead to the maximum.")
        print("Take a smaller gamma, or an x0 nearer to theta_MAP.")
    else:
        print("It had not settled after n steps.")
        print(f"Take a larger n, or a gamma nearer to {gamma_limit / 2:.3g}.")
