import numpy as np
from mygradientascent import mygradientascent

rng = np.random.default_rng()
s = 0.1
N = 20

theta_true = rng.normal(0, np.sqrt(s))
if theta_true < 0 or theta_true > 1:
    theta_true = rng.normal(0, np.sqrt(s))

flips = rng.random(N) < theta_true
N1 = int(flips.sum())
N0 = N - N1
theta_ML = N1 / N
low, theta_MAP, high = np.sort(np.roots([1, -1, -s * N, s * N1]).real)
print("true", theta_true)
print("ML  ", theta_ML)
print("MAP ", theta_MAP)

f = lambda x: N1 * np.log(x) + N0 * np.log(1 - x) - x**2 / (2 * s)
f1 = lambda x: N1 / x - N0 / (1 - x) - x / s
print("GA  ", mygradientascent(f, f1, 0.5, 0.0005, 1500))
