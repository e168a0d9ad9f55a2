import numpy as np
from mygradientascent import mygradientascent

s = 0.1
N = 20
gen = np.random.default_rng(7)
while True:
    theta_real = gen.normal(0, np.sqrt(s))
    if 0 <= theta_real <= 1:
        break
tiradas = gen.uniform(0, 1, N) < theta_real
N1 = np.count_nonzero(tiradas)
N0 = N - N1
theta_ML = N1 / N
theta_MAP = np.median(np.roots([1, -1, -s*N, s*N1]).real)
print("real: %.4f  ML: %.4f  MAP: %.4f" % (theta_real, theta_ML, theta_MAP))

f = lambda x, N0, N1, s: N1*np.log(x) + N0*np.log(1-x) - x**2/(2*s)
f1 = lambda x, N0, N1, s: N1/x - N0/(1-x) - x/s
print("ascenso:", mygradientascent(lambda x: f(x, N0, N1, s), lambda x: f1(x, N0, N1, s), 0.5, 0.001, 1000))
