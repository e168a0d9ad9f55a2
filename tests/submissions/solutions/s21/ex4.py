import numpy as np

def gradient_ascent(f, f1, x0, gamma, n):
    x = x0
    for _ in range(n):
        x = x + gamma * f1(x)
    return x

N0, N1, s = 14, 6, 0.1
f = lambda x: N1 * np.log(x) + N0 * np.log(1 - x) - x ** 2 / (2 * s)
f1 = lambda x: N1 / x - N0 / (1 - x) - x / s

if __name__ == "__main__":
    for gamma in (1e-4, 1e-3, 1e-2, 1e-1):
        print(gamma, gradient_ascent(f, f1, 0.5, gamma, 200))
