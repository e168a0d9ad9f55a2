import numpy as np
from mygradientascent import mygradientascent

s = 0.1
N = 20

def experience(s):
    theta = np.random.normal(0, np.sqrt(s))
    while theta < 0 or theta > 1:
        theta = np.random.normal(0, np.sqrt(s))
    X = np.random.choice([0, 1], size=N, p=[theta, 1 - theta])
    N1 = int(X.sum())
    return theta, N1, N1 / N, np.sort(np.roots([1, -1, -s*N, s*N1]).real)[1]

theta_true, N1, theta_ML, theta_MAP = experience(s)
N0 = N - N1
print("vrai", theta_true, "ML", theta_ML, "MAP", theta_MAP)
res = np.array([experience(s) for _ in range(200)])
print("écarts moyens :", abs(res[:, 2] - res[:, 0]).mean(), abs(res[:, 3] - res[:, 0]).mean())
f = lambda x: N1*np.log(x) + N0*np.log(1 - x) - x**2/(2*s)
f1 = lambda x: N1/x - N0/(1 - x) - x/s
print("montée :", mygradientascent(f, f1, 0.5, 0.001, 400))
