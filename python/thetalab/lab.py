"""The lab: estimate a coin's bias by ML, by MAP and by gradient ascent.

Keep mygradientascent.py beside this file, and run: python lab.py
"""

import math

import numpy as np
from scipy.special import erf, erfinv

if __package__:  # run as: python -m thetalab.lab
    from .mygradientascent import mygradientascent
else:
    from mygradientascent import mygradientascent

# The parameters are yours to change.
seed = 42  # picks the experiment
N = 20  # the number of trials
s = 0.1  # the prior's variance; np.inf makes it uniform
mu = 0  # the prior's centre
repeats = min(1000, math.ceil(1e6 / N))  # experiments for 3c; fewer if each is long
x0 = 0.5  # the ascent's start
gamma = 0.02 / N  # its step size
n = 1000  # its number of steps

rand = np.random.RandomState([seed]).rand  # with the brackets, Octave's numbers
print(f"Seed {seed:.0f}: {N:.0f} trial{'s' * (N > 1)}")

# Exercise 3a: draw theta_true from the prior, a Gaussian cut to [0, 1]. Its CDF is
# erf, rescaled, so erfinv turns a uniform number u into a draw.
scale = np.sqrt(2 * min(s, 1e30))  # 1e30 is as flat as Inf
low = erf((0 - mu) / scale)
high = erf((1 - mu) / scale)


def draw(u: float) -> float:
    return mu + scale * erfinv((1 - u) * low + u * high)


theta_true = draw(rand())
print(f"theta_true   = {theta_true:.6f}")

# Toss the coin N times, and count the zeros and the ones.
tosses = rand(int(N)) < theta_true
N1 = int(np.count_nonzero(tosses))
N0 = N - N1
print(f"N0           = {N0:.0f}")
print(f"N1           = {N1:.0f}")

# The likelihood is highest at the share of ones.
theta_ML = N1 / N
print(f"theta_ML     = {theta_ML:.6f}")


# Exercise 3b: f'(theta) = 0 leads to a cubic. As the prior flattens, two of its
# roots run off to infinity.
def solve(N1: int) -> np.ndarray:
    if s < np.inf:
        return np.sort(np.roots([1, -(1 + mu), mu - s * N, s * N1]).real)
    return np.array([-np.inf, N1 / N, np.inf])


cubic_roots = solve(N1)
listed = ", ".join(f"{root:.6g}" for root in cubic_roots)
print("cubic_roots  =", listed.replace("inf", "Inf"))

# One root is <= 0 and one is >= 1, so the MAP is the middle one. Rounding may
# leave it a hair outside [0, 1].
theta_MAP = min(max(cubic_roots[1], 0.0), 1.0)
print(f"theta_MAP    = {theta_MAP:.6f}")

# Exercise 3c: repeat the experiment, and average each estimate's squared error.
mse_ML = 0.0
mse_MAP = 0.0
for _ in range(int(repeats)):
    theta = draw(rand())
    heads = int(np.count_nonzero(rand(int(N)) < theta))
    r = solve(heads)
    mse_ML = mse_ML + (heads / N - theta) ** 2 / repeats
    mse_MAP = mse_MAP + (r[1] - theta) ** 2 / repeats
print(f"repeats      = {repeats:.0f}")
print(f"mse_ML       = {mse_ML:.4g}")
print(f"mse_MAP      = {mse_MAP:.4g}")


# Exercise 4a: the log posterior and its gradient, as functions of x alone.
def f(x: float) -> float:
    return N1 * np.log(x) + N0 * np.log(1 - x) - (x - mu) ** 2 / (2 * s)


def f1(x: float) -> float:
    return N1 / x - N0 / (1 - x) - (x - mu) / s


# Exercise 4b: climb f.
theta_ascent = mygradientascent(f, f1, x0, gamma, n)


# Exercise 4c: the ascent can settle only if gamma is below 2 / |f''| at the MAP,
# and never on an end point where f slopes. The 1e-300 turns 0 / 0 into 0.
def curvature(x: float) -> float:
    return N1 / (x**2 + 1e-300) + N0 / ((1 - x) ** 2 + 1e-300) + 1 / s


gamma_limit = 2 / curvature(theta_MAP)
if (N1 == 0 and mu < s * N) or (N0 == 0 and 1 - mu < s * N):
    gamma_limit = 0

# From x0_safe, steps of gamma_safe never overshoot. The curvature is at least
# N + 1 / s, which says how many of them are enough.
close_enough = 1e-6  # the last digit that we print
x0_safe = 0.5
gamma_safe = 1 / (curvature(x0_safe) + curvature(theta_MAP))
n_safe = np.ceil(-np.log(close_enough) / (gamma_safe * (N + 1 / s)))

# The last iterate is an estimate only if it has reached the MAP.
if abs(theta_ascent - theta_MAP) < close_enough:
    print(f"theta_ascent = {abs(theta_ascent):.6f}")
    print("The ascent reached theta_MAP.")
elif gamma_limit == 0:
    print("The ascent did not reach theta_MAP.")
    print("The maximum is an end point, where the slope of f is not zero.")
    print("So no step size stops there: the ascent goes on and leaves [0, 1].")
else:
    print("The ascent did not reach theta_MAP.")
    if gamma >= gamma_limit:
        print(f"Its steps are too long: the limit is {gamma_limit:.3g}.")
    elif 0 < theta_ascent < 1:
        print("It had not settled after n steps.")
    else:
        print("It left [0, 1], and outside it f1 does not lead to the maximum.")
    print(f"Take x0 = {x0_safe:g}, gamma = {gamma_safe:.3g} and n = {n_safe:.0f}.")
