import numpy as np
N = 20
for s in [2, 0.5, 0.01, 0.1]:
    dML = dMAP = 0
    for k in range(250):
        theta = np.random.normal(0, np.sqrt(s))
        while theta < 0 or theta > 1:
            theta = np.random.normal(0, np.sqrt(s))
        N1 = np.random.binomial(N, theta)
        N0 = N - N1
        ML = N1/N
        r = list(np.roots([1, -1, -s*N, s*N1]).real)
        r.remove(max(r)); r.remove(min(r))
        MAP = r[0]
        dML += abs(ML-theta)/250
        dMAP += abs(MAP-theta)/250
    print("s =", s, " erreur ML =", round(dML, 4), " erreur MAP =", round(dMAP, 4))
# le MAP est meilleur en moyenne, surtout pour s petit
