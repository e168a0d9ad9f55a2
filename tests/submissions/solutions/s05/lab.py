import numpy as np
from numpy.polynomial import Polynomial
from functools import partial
from mygradientascent import mygradientascent

rs = np.random.RandomState(123)
s, N = 0.1, 20
err_ml, err_map = [], []
for run in range(500):
    theta_true = rs.randn() * np.sqrt(s)
    while theta_true < 0 or theta_true > 1:
        theta_true = rs.randn() * np.sqrt(s)
    N1 = int((rs.rand(N) < theta_true).sum())
    N0 = N - N1
    theta_ML = N1 / N
    theta_MAP = np.sort(Polynomial([s * N1, -s * N, -1, 1]).roots().real)[1]
    err_ml.append((theta_ML - theta_true) ** 2)
    err_map.append((theta_MAP - theta_true) ** 2)
print("rmse ML", np.mean(err_ml) ** .5, "rmse MAP", np.mean(err_map) ** .5)

def f(x, N0, N1, s):
    return N1 * np.log(x) + N0 * np.log(1 - x) - x ** 2 / (2 * s)

def f1(x, N0, N1, s):
    return N1 / x - N0 / (1 - x) - x / s

kw = dict(N0=N0, N1=N1, s=s)
print(mygradientascent(partial(f, **kw), partial(f1, **kw), 0.5, 1e-3, 800), theta_MAP)
