import numpy as np
from mygradientascent import mygradientascent


class Muenzexperiment:
    def __init__(self, s=0.1, N=20):
        self.s, self.N = s, N
        self.theta_wahr = self.ziehen()
        self.N1 = int(np.sum(np.random.rand(N) < self.theta_wahr))
        self.N0 = N - self.N1

    def ziehen(self):
        while True:
            wert = abs(np.random.normal(0, self.s ** 0.5))
            if wert <= 1:
                return wert

    def ml(self):
        return self.N1 / self.N

    def map(self):
        nullstellen = np.roots([1, -1, -self.s * self.N, self.s * self.N1])
        return np.sort(nullstellen.real)[1]

    def f(self, x):
        return self.N1 * np.log(x) + self.N0 * np.log(1 - x) - x ** 2 / (2 * self.s)

    def f1(self, x):
        return self.N1 / x - self.N0 / (1 - x) - x / self.s


if __name__ == "__main__":
    e = Muenzexperiment()
    print("Wahrer Wert:", e.theta_wahr)
    print("ML-Schätzer:", e.ml())
    print("MAP-Schätzer:", e.map())
    print("Aufstieg:", mygradientascent(e.f, e.f1, 0.5, 0.001, 1000))
    viele = [Muenzexperiment() for _ in range(400)]
    besser = sum(abs(v.map() - v.theta_wahr) < abs(v.ml() - v.theta_wahr) for v in viele)
    print("MAP besser in", besser, "von 400 Fällen")
