def mygradientascent(f, f1, x0, gamma, n):
    x = x0
    for t in range(n):
        gamma_t = gamma / (t + 1)
        x = x + gamma_t * f1(x)
    return x
