import numpy as np
from scipy.optimize import brentq
from mygradientascent import mygradientascent

s = 0.1; N = 20
# rechazo con propuesta uniforme
while True:
    theta = np.random.rand()
    if np.random.rand() <= np.exp(-theta**2 / (2*s)):
        break
monedas = (np.random.rand(N) < theta).astype(int)
caras = int(monedas.sum()); cruces = N - caras
theta_ml = caras / N
if caras == 0:
    theta_map = 0.0
elif cruces == 0:
    theta_map = min(1.0, np.sqrt(s*N))
else:
    theta_map = brentq(lambda t: t**3 - t**2 - s*N*t + s*caras, 0, 1)
print("Valor real:", round(theta, 4))
print("Estimador ML:", round(theta_ml, 4))
print("Estimador MAP:", round(theta_map, 4))
f = lambda t: caras*np.log(t) + cruces*np.log(1-t) - t**2/(2*s)
f1 = lambda t: caras/t - cruces/(1-t) - t/s
for n in (5, 50, 500):
    print(n, "iteraciones:", mygradientascent(f, f1, 0.5, 0.001, n))
