def mygradientascent(f, f1, x0, gamma=1e-3, n=1000, verbose=False):
    x = x0
    for k in range(n):
        x = x + gamma * f1(x)
        if verbose:
            print(k, x, f(x))
    return x
