import numpy as np
from scipy.stats import truncnorm
import matplotlib.pyplot as plt
from mygradientascent import mygradientascent

s, N, M = 0.1, 20, 2000
sd = np.sqrt(s)
theta_true = truncnorm(0, 1/sd, scale=sd).rvs(M)
X = np.random.random((M, N)) < theta_true[:, None]
N1 = X.sum(axis=1)
N0 = N - N1
theta_ML = N1 / N
# only 21 possible values of N1
table = np.array([np.sort(np.roots([1, -1, -s*N, s*k]).real)[1] for k in range(N+1)])
theta_MAP = table[N1]
print("MSE ML ", np.mean((theta_ML - theta_true)**2))
print("MSE MAP", np.mean((theta_MAP - theta_true)**2))
plt.hist([theta_ML - theta_true, theta_MAP - theta_true], bins=25, label=["ML", "MAP"])
plt.legend()
plt.show()

f = lambda x: N1[0]*np.log(x) + N0[0]*np.log(1-x) - x**2/2/s
f1 = lambda x: N1[0]/x - N0[0]/(1-x) - x/s
print(mygradientascent(f, f1, 0.5, 1e-3, 1000), "vs", theta_MAP[0])
