import numpy as np
from scipy import stats
from mygradientascent import mygradientascent

s, N = 0.1, 20
theta_true = stats.truncnorm.rvs(0, 1, loc=0, scale=np.sqrt(s))
sample = stats.bernoulli.rvs(theta_true, size=N)
N1 = sample.sum()
N0 = N - N1
theta_ml = sample.mean()
theta_map = sorted(np.roots([1, -1, -s * N, s * N1]).real)[1]
print(f"true {theta_true:.3f} | ML {theta_ml:.3f} | MAP {theta_map:.3f}")

def f(t):
    return N1 * np.log(t) + N0 * np.log(1 - t) - t * t / (2 * s)

def f1(t):
    return N1 / t - N0 / (1 - t) - t / s

print(mygradientascent(f, f1, 0.4, 0.001, 800))
