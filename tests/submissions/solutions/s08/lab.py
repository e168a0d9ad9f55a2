import numpy as np
from mygradientascent import mygradientascent

s = 0.1   # Varianz
N = 20    # Würfe
theta = np.sqrt(s) * np.random.standard_normal()
while not 0 <= theta <= 1:
    theta = np.sqrt(s) * np.random.standard_normal()
wuerfe = np.random.binomial(1, theta, size=N)
N1 = wuerfe.sum()
N0 = N - N1
theta_ml = N1 / N
theta_map = np.sort(np.real(np.roots([1, -1, -s*N, s*N1])))[1]
print("wahr: {:.4f}, ML: {:.4f}, MAP: {:.4f}".format(theta, theta_ml, theta_map))

def f(x, N0, N1, s):
    return N1*np.log(x) + N0*np.log(1-x) - x**2/(2*s)

def f1(x, N0, N1, s):
    return N1/x - N0/(1-x) - x/(2*s)

print("Aufstieg:", mygradientascent(lambda x: f(x, N0, N1, s), lambda x: f1(x, N0, N1, s), 0.5, 0.001, 600))
