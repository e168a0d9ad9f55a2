def step(f1, x, gamma):
    return x + gamma * f1(x)

def mygradientascent(f, f1, x0, gamma, n):
    for _ in range(n):
        x0 = step(f1, x0, gamma)
    return x0
