def mygradientascent(f, f1, x0, gamma, n, *args):
    """n-ième itéré ; args est transmis à f1."""
    x = x0
    for _ in range(n):
        x = x + gamma * f1(x, *args)
    return x
