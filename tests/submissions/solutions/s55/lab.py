import numpy as np
import matplotlib.pyplot as plt
from mygradientascent import mygradientascent

def simulate(s=0.1, N=20):
    th = -1
    while th < 0 or th > 1:
        th = np.sqrt(s)*np.random.randn()
    n1 = int(np.where(np.random.rand(N) < th, 1, 0).sum())
    z = np.roots([1/s, -1/s, -N, n1])
    return {"true": th, "N1": n1, "N0": N-n1, "ml": n1/N, "map": float(np.median(z.real))}

out = simulate()
print(out)
svals = np.logspace(-2, 0.5, 6)
curves = {"ml": [], "map": []}
for sv in svals:
    batch = [simulate(sv) for _ in range(150)]
    for key in curves:
        curves[key].append(np.mean([(b[key]-b["true"])**2 for b in batch]))
fig, ax = plt.subplots()
for key, c in curves.items():
    ax.semilogx(svals, c, "o-", label=key)
ax.set_xlabel("s"); ax.legend()
plt.show()

f = lambda x, s=0.1: out["N1"]*np.log(x) + out["N0"]*np.log(1-x) - x**2/(2*s)
f1 = lambda x, s=0.1: out["N1"]/x - out["N0"]/(1-x) - x/s
print(mygradientascent(f, f1, 0.5, 0.001, 700))
