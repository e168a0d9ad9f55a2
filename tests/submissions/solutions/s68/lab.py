import numpy as np
import scipy.stats as st

s = 0.1
N = 20
theta_true = st.halfnorm.rvs(scale=np.sqrt(s))
while theta_true > 1:
    theta_true = st.halfnorm.rvs(scale=np.sqrt(s))
N1 = int(st.binom.rvs(N, theta_true))
N0 = N - N1
theta_ML = N1 / N
w = np.roots([1, -1, -s * N, s * N1])
theta_MAP = w[np.argsort(w.real)[1]].real
print(f"{theta_true=}\n{theta_ML=}\n{theta_MAP=}")

# 4a (4b fehlt noch)
f = lambda x, N0, N1, s: N1 * np.log(x) + N0 * np.log(1 - x) - x ** 2 / (2 * s)
f1 = lambda x, N0, N1, s: N1 / x - N0 / (1 - x) - x / s
