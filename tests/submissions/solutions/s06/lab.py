import numpy as np
from mygradientascent import mygradientascent

ECART_TYPE = np.sqrt(0.1)
NB_LANCERS = 20


def tirer_parametre(sigma):
    candidat = -1.0
    while candidat < 0 or candidat > 1:
        candidat = sigma * np.random.randn()
    return candidat


def estimateur_mv(n0, n1):
    return n1 / (n0 + n1)


def estimateur_map(n0, n1, sigma):
    v = sigma ** 2
    return np.sort(np.roots([1, -1, -v * (n0 + n1), v * n1]).real)[1]


def principal():
    theta = tirer_parametre(ECART_TYPE)
    lancers = np.random.choice(2, NB_LANCERS, p=[1 - theta, theta])
    n0, n1 = np.bincount(lancers, minlength=2)
    print(f"theta vrai : {theta:.4f}  (N0 = {n0}, N1 = {n1})")
    print(f"theta MV   : {estimateur_mv(n0, n1):.4f}")
    print(f"theta MAP  : {estimateur_map(n0, n1, ECART_TYPE):.4f}")
    f = lambda x: n1 * np.log(x) + n0 * np.log(1 - x) - (x / ECART_TYPE) ** 2 / 2
    f1 = lambda x: n1 / x - n0 / (1 - x) - x / ECART_TYPE ** 2
    print(f"montée     : {mygradientascent(f, f1, 0.5, 0.001, 1000):.4f}")


if __name__ == "__main__":
    principal()
