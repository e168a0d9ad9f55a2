def mygradientascent(f, f1, x0, pas, n):
    k = 0
    while k < n:
        x0 = x0 + pas*f1(x0)
        k += 1
    return x0
