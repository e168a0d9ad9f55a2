from functools import reduce

def mygradientascent(f, f1, x0, gamma, n):
    return reduce(lambda x, _: x + gamma * f1(x), range(n), x0)
