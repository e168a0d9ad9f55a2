def mygradientascent(f, f1, x0, gamma, n):
    x, hechas = x0, 0
    while hechas < n:
        x += gamma * f1(x)
        hechas += 1
    return x
