def mygradientascent(f, f1, x0, gamma, n):
    x = x0
    for i in range(n):
        x = x + gamma * f1(x)
    return x
