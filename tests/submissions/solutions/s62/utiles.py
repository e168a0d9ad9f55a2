import numpy as np

def muestrear_theta(s):
    t = np.random.normal(0, np.sqrt(s))
    return t if 0 <= t <= 1 else muestrear_theta(s)

def lanzar(theta, n):
    unos = int((np.random.rand(n) < theta).sum())
    return n - unos, unos

def estimar_map(n0, n1, s):
    return sorted(np.roots([1, -1, -s * (n0 + n1), s * n1]).real)[1]
