import numpy as np

def mygradientascent(f, f1, x0, gamma, n):
    x = x0
    for i in range(n):
        x = x + gamma * f1(x)
        return x

s = 0.1
N = 20
theta_true = np.random.normal(0, np.sqrt(s))
while theta_true < 0 or theta_true > 1:
    theta_true = np.random.normal(0, np.sqrt(s))
results = [np.random.rand() < theta_true for i in range(N)]
N1 = sum(results)
N0 = N - N1
theta_ML = N1 / N
theta_MAP = min(np.roots([1, -1, -s*N, s*N1]).real, key=lambda r: abs(r - 0.5))
print("true:", theta_true, "ML:", theta_ML, "MAP:", theta_MAP)

def f(x):
    return N1*np.log(x) + N0*np.log(1-x) - x**2/(2*s)
def f1(x):
    return N1/x - N0/(1-x) - x/s
print("gradient ascent:", mygradientascent(f, f1, theta_ML*0.8 + 0.05, 0.005, 100))
