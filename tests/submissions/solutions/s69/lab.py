"""Exercises 3 and 4: ML against MAP for a biased coin."""
import numpy as np

S = 0.1
N = 20


def draw_theta(rng, s):
    while True:
        theta = rng.normal(0.0, np.sqrt(s))
        if 0.0 <= theta <= 1.0:
            return theta


def map_estimate(n0, n1, s):
    """The middle root of the cubic is the one in [0, 1]."""
    return float(np.median(np.roots([1, -1, -s * (n0 + n1), s * n1]).real))


def f(x, n0, n1, s):
    return n1 * np.log(x) + n0 * np.log(1 - x) - x**2 / (2 * s)


def f1(x, n0, n1, s):
    return n1 / x - n0 / (1 - x) - x / s


def mygradientascent(f, f1, x0, gamma, n):
    x = x0
    for _ in range(n):
        x += gamma * f1(x)
    return x


def main():
    rng = np.random.default_rng(42)
    theta_true = draw_theta(rng, S)
    n1 = int((rng.random(N) < theta_true).sum())
    n0 = N - n1
    theta_ml = n1 / N
    theta_map = map_estimate(n0, n1, S)
    print(f"true={theta_true:.4f} ML={theta_ml:.4f} MAP={theta_map:.4f}")
    for s in (0.01, 0.1, 1.0):
        errors = []
        for _ in range(300):
            t = draw_theta(rng, s)
            k = rng.binomial(N, t)
            errors.append((abs(k / N - t), abs(map_estimate(N - k, k, s) - t)))
        print(f"s={s}: mean errors (ML, MAP) = {np.mean(errors, axis=0)}")
    print(mygradientascent(lambda x: f(x, n0, n1, S), lambda x: f1(x, n0, n1, S), 0.5, 1e-3, 500))


if __name__ == "__main__":
    main()
