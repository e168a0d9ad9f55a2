from utiles import muestrear_theta, lanzar, estimar_map
from mygradientascent import mygradientascent
import numpy as np

s = 0.1
N = 20
theta_verdadero = muestrear_theta(s)
N0, N1 = lanzar(theta_verdadero, N)
theta_ML = N1 / N
theta_MAP = estimar_map(N0, N1, s)
print(f"verdadero = {theta_verdadero:.5f}\nML = {theta_ML:.5f}\nMAP = {theta_MAP:.5f}")

for var in [0.005, 0.05, 0.5, 5]:
    gana = 0
    for _ in range(200):
        t = muestrear_theta(var)
        a, b = lanzar(t, N)
        gana += abs(estimar_map(a, b, var) - t) < abs(b / N - t)
    print("s =", var, ": gana el MAP", gana / 2, "%")

f = lambda x: N1 * np.log(x) + N0 * np.log(1 - x) - x ** 2 / (2 * s)
f1 = lambda x: N1 / x - N0 / (1 - x) - x / s
print("gradiente:", mygradientascent(f, f1, 0.3, 0.001, 500))
