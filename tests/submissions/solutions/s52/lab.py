import numpy as np
from mygradientascent import mygradientascent

s = 0.1
N = 20

theta_true = np.random.normal(0, np.sqrt(s))
while theta_true < 0 or theta_true > 1:
    theta_true = np.random.normal(0, np.sqrt(s))

X = np.random.uniform(size=N) < theta_true
N1 = int(X.sum())
N0 = N - N1
theta_ML = N1 / N
theta_MAP = np.sort(np.roots([1, -1, -s*N, s*N1]).real)[1]
print("theta_true =", theta_true)
print("theta_ML =", theta_ML)
print("theta_MAP =", theta_MAP)

f = lambda x: N1*np.log(x) + N0*np.log(1-x) - x**2/(2*s)
f1 = lambda x: N1/x - N0/(1-x) - x/s
print("ascent:", mygradientascent(f, f1, 0.5, 0.001, 1000))
