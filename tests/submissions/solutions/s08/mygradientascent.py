def mygradientascent(f, f1, x0, schrittweite, n):
    x = x0
    for _ in range(n):
        richtung = f1(x)
        x = x + schrittweite * richtung
    return x
