# TP probas, exercices 3 et 4
import random
from math import sqrt, log
from numpy import roots
from mygradientascent import *

s = 0.1
N = 20

def tirage(s):
    t = random.gauss(0, sqrt(s))
    while not 0 <= t <= 1:
        t = random.gauss(0, sqrt(s))
    return t

theta_vrai = tirage(s)
lancers = [1 if random.random() < theta_vrai else 0 for i in range(N)]
N1 = lancers.count(1)
N0 = lancers.count(0)
theta_mv = N1/N
racines = sorted(r.real for r in roots([1, -1, -s*N, s*N1]))
theta_map = racines[1]
print("valeur vraie :", theta_vrai)
print("maximum de vraisemblance :", theta_mv)
print("maximum a posteriori :", theta_map)

def f(x): return N1*log(x) + N0*log(1-x) - x**2/(2*s)
def f1(x): return N1/x - N0/(1-x) - x/s

for pas in [0.0001, 0.001, 0.003]:
    print("pas", pas, "->", mygradientascent(f, f1, 0.5, pas, 300))
