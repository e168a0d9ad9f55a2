"""Exercises 3 and 4. Keep the names that are given here."""

import numpy as np

N = 20  # the number of trials
s = 0.1  # the prior's variance
mu = 0  # the prior's centre
repeats = 1000  # the number of experiments in exercise 3c


# Exercise 3a: draw the true bias from the prior.
# BEGIN SOLUTION
def draw():
    while True:
        theta = mu + np.sqrt(s) * np.random.randn()
        if 0 <= theta <= 1:
            return theta


theta_true = draw()
# END SOLUTION

# Toss that coin N times, and count the ones and the zeros.
# BEGIN SOLUTION
N1 = np.count_nonzero(np.random.rand(N) < theta_true)
N0 = N - N1
# END SOLUTION

# Compute the ML estimate.
# BEGIN SOLUTION
theta_ML = N1 / (N0 + N1)
# END SOLUTION


# Exercise 3b: compute the MAP estimate.
# BEGIN SOLUTION
def estimate(zeros, ones):
    cubic = [1, -(1 + mu), mu - s * (zeros + ones), s * ones]
    return np.sort(np.roots(cubic).real)[1]


theta_MAP = estimate(N0, N1)
# END SOLUTION

print("theta_true =", theta_true, "theta_ML =", theta_ML, "theta_MAP =", theta_MAP)


# Exercise 4a: define f and its derivative as functions of one number.
# BEGIN SOLUTION
def f(x):
    return N1 * np.log(x) + N0 * np.log(1 - x) - (x - mu) ** 2 / (2 * s)


def f1(x):
    return N1 / x - N0 / (1 - x) - (x - mu) / s


# END SOLUTION

# Exercise 3c: repeat the experiment, and find each estimate's mean squared error.
# BEGIN SOLUTION
biases = np.array([draw() for _ in range(repeats)])
counts = np.random.binomial(N, biases)
estimates = np.array([estimate(N - ones, ones) for ones in range(N + 1)])
mse_ML = np.mean((counts / N - biases) ** 2)
mse_MAP = np.mean((estimates[counts] - biases) ** 2)
# END SOLUTION

print("mse_ML =", mse_ML, "mse_MAP =", mse_MAP)

# Below this line, try other values of s for exercise 3c. For exercise 4c, try your
# ascent on f, after `from mygradientascent import mygradientascent`.
