def mygradientascent(f, f1, x0, gamma, n):
    """Take n steps of size gamma along f1, starting from x0."""
    if gamma <= 0:
        raise ValueError("gamma must be positive")
    x = x0
    for _ in range(n):
        x = x + gamma * f1(x)
    return x
