from dataclasses import dataclass
import numpy as np
from scipy.stats import truncnorm
from mygradientascent import mygradientascent


@dataclass
class Trial:
    theta_true: float
    n0: int
    n1: int
    theta_ml: float
    theta_map: float


def run_trial(rng, s=0.1, n=20) -> Trial:
    sigma = s ** 0.5
    theta = truncnorm.rvs(a=0, b=1 / sigma, scale=sigma, random_state=rng)
    n1 = int(np.count_nonzero(rng.random(n) < theta))
    middle = np.sort(np.roots([1, -1, -s * n, s * n1]).real)[1]
    return Trial(float(theta), n - n1, n1, n1 / n, float(np.clip(middle, 0, 1)))


def make_objective(n0, n1, s):
    def f(x):
        return n1 * np.log(x) + n0 * np.log(1 - x) - x ** 2 / (2 * s)

    def f1(x):
        return n1 / x - n0 / (1 - x) - x / s

    return f, f1


def main():
    rng = np.random.default_rng(2024)
    trial = run_trial(rng)
    print(trial)
    trials = [run_trial(rng) for _ in range(200)]
    print("MAE ML :", np.mean([abs(t.theta_ml - t.theta_true) for t in trials]))
    print("MAE MAP:", np.mean([abs(t.theta_map - t.theta_true) for t in trials]))
    f, f1 = make_objective(trial.n0, trial.n1, 0.1)
    print("ascent :", mygradientascent(f, f1, x0=0.5, gamma=1e-3, n=1000))


if __name__ == "__main__":
    main()
