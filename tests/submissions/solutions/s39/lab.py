import numpy as np
import matplotlib.pyplot as plt
from mygradientascent import mygradientascent

s = 0.1
N = 20
reales, mls, maps = [], [], []
for rep in range(200):
    theta = np.random.normal(0, s**0.5)
    while theta < 0 or theta > 1:
        theta = np.random.normal(0, s**0.5)
    N1 = int(np.sum(np.random.rand(N) < theta))
    N0 = N - N1
    coef = [1, -1, -s*N0, s*N1]
    reales.append(theta)
    mls.append(N1/N)
    maps.append(np.sort(np.roots(coef).real)[1])
print("último: real", reales[-1], "ML", mls[-1], "MAP", maps[-1])
plt.scatter(reales, mls, label="ML")
plt.scatter(reales, maps, label="MAP")
plt.legend()
plt.show()
f = lambda x: N1*np.log(x) + N0*np.log(1-x) - x**2/(2*s)
f1 = lambda x: N1/x - N0/(1-x) - x/s
print(mygradientascent(f, f1, 0.5, 0.001, 300))
