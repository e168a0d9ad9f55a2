import numpy as np
from mygradientascent import mygradientascent

s = 0.1
N = 20
theta_vrai = -1
while theta_vrai < 0 or theta_vrai > 1:
    theta_vrai = np.random.normal(0, np.sqrt(s))

X = []
for i in range(1, N):
    if np.random.uniform(0, 1) < theta_vrai:
        X.append(1)
    else:
        X.append(0)
N1 = X.count(1)
N0 = X.count(0)
theta_ML = N1 / (N0 + N1)
theta_MAP = sorted(np.roots([1, -1, -s*(N0+N1), s*N1]).real)[1]
print("theta vrai =", theta_vrai, "; ML =", theta_ML, "; MAP =", theta_MAP)

def f(x):
    return N1*np.log(x) + N0*np.log(1-x) - x**2/(2*s)

def f1(x):
    return N1/x - N0/(1-x) - x/s

print("par gradient :", mygradientascent(f, f1, 0.5, 0.002, 300))
