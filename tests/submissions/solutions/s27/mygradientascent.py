def mygradientascent(f, f1, x0: float, gamma: float, n: int) -> float:
    x = float(x0)
    for _ in range(n):
        x += gamma * f1(x)
    return x
