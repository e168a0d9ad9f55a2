import numpy as np
from scipy.optimize import minimize_scalar
from mygradientascent import mygradientascent

np.random.seed(0)
s = 0.1
N = 20
draws = np.random.normal(0, np.sqrt(s), 500)
theta_true = draws[(draws >= 0) & (draws <= 1)][0]
N1 = np.random.binomial(N, theta_true)
N0 = N - N1
theta_ML = N1 / N

def f(x):
    return N1 * np.log(x) + N0 * np.log1p(-x) - 0.5 * x**2 / s

def f1(x):
    return N1 / x - N0 / (1 - x) - x / s

theta_MAP = minimize_scalar(lambda x: -f(x), bounds=(0, 1), method="bounded", options={"xatol": 1e-10}).x
print(dict(true=theta_true, ML=theta_ML, MAP=theta_MAP))
for x0 in (0.05, 0.5, 0.95):
    print(x0, mygradientascent(f, f1, x0, 5e-4, 2000))
