# no numpy on my laptop, so I find the zero of f' by bisection
import math
import random
from mygradientascent import mygradientascent

random.seed(99)
s = 0.1
N = 20
while True:
    theta_true = random.gauss(0, math.sqrt(s))
    if 0 <= theta_true <= 1:
        break
xs = random.choices([1, 0], weights=[theta_true, 1 - theta_true], k=N)
N1 = sum(xs)
N0 = N - N1
theta_ML = N1 / N

def f(x):
    return N1 * math.log(x) + N0 * math.log(1 - x) - x * x / (2 * s)

def f1(x):
    return N1 / x - N0 / (1 - x) - x / s

lo, hi = 0.0, 1.0
for _ in range(45):
    mid = (lo + hi) / 2
    if f1(mid) > 0:
        lo = mid
    else:
        hi = mid
theta_MAP = (lo + hi) / 2
print("true %.6f\nML %.6f\nMAP %.6f" % (theta_true, theta_ML, theta_MAP))
print("ascent %.6f" % mygradientascent(f, f1, 0.5, 0.001, 1000))
