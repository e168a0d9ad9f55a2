import numpy as np
from mygradientascent import mygradientascent

s = 0.1
N = 20

def prior():
    while True:
        v = np.random.normal(0, np.sqrt(s))
        if v >= 0 and v <= 1:
            return v

theta_true = prior()
obs = np.random.random_sample(N) < theta_true
N1 = int(np.sum(obs))
N0 = int(np.sum(~obs))
theta_ML = N1 / N
theta_MAP = np.sort(np.roots([1, -1, -s * N, s * N1]).real)[1]
print("theta_true %f theta_ML %f theta_MAP %f" % (theta_true, theta_ML, theta_MAP))

f = lambda x: N0 * np.log(x) + N1 * np.log(1 - x) - x ** 2 / (2 * s)
f1 = lambda x: N0 / x - N1 / (1 - x) - x / s
print("after 400 steps:", mygradientascent(f, f1, 0.5, 0.001, 400))
