import numpy as np

def mygradientascent(f, f1, x0, gamma, n):
    x = np.empty(n + 1)
    x[0] = x0
    for t in range(n):
        x[t + 1] = x[t] + gamma * f1(x[t])
    return x[n]
