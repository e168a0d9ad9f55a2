import numpy as np
from mygradientascent import mygradientascent

def estimate(s, N, rng):
    theta = rng.normal(0, np.sqrt(s))
    while not 0 <= theta <= 1:
        theta = rng.normal(0, np.sqrt(s))
    N1 = int(rng.binomial(1, theta, N).sum())
    return theta, N - N1, N1, N1 / N, np.median(np.roots([1, -1, -s*N, s*N1]).real)

if __name__ == '__main__':
    rng = np.random.default_rng()
    s, N = 0.1, 20
    theta_true, N0, N1, theta_ML, theta_MAP = estimate(s, N, rng)
    print('true', theta_true, 'ML', theta_ML, 'MAP', theta_MAP)
    score = 0
    for _ in range(300):
        t, _a, _b, ml, mp = estimate(s, N, rng)
        score += abs(mp - t) < abs(ml - t)
    print('MAP closer', score, '/ 300')
    f = lambda x: N1*np.log(x) + N0*np.log(1 - x) - x**2/(2*s)
    f1 = lambda x: N1/x - N0/(1 - x) - x/s
    print('ascent', mygradientascent(f, f1, 0.5, 0.005, 2000))
