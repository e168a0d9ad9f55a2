import random, math
import numpy as np
from mygradientascent import mygradientascent

def main():
    s = 0.1
    N = 20
    theta_true = -1.0
    while not 0 <= theta_true <= 1:
        theta_true = random.gauss(0, math.sqrt(s))
    data = [int(random.random() < theta_true) for _ in range(N)]
    N0, N1 = data.count(0), data.count(1)
    theta_ML = N0 / (N0 + N1)
    theta_MAP = sorted(np.roots([1, -1, -s * N, s * N1]).real)[1]
    print("N0 =", N0, "N1 =", N1)
    print("theta_true =", theta_true, "theta_ML =", theta_ML, "theta_MAP =", theta_MAP)
    f = lambda x: N1 * math.log(x) + N0 * math.log(1 - x) - x * x / (2 * s)
    f1 = lambda x: N1 / x - N0 / (1 - x) - x / s
    print("ascent gives", mygradientascent(f, f1, 0.5, 0.001, 500))

main()
