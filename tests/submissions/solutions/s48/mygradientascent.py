def mygradientascent(f, f1, x0, gamma, n):
    """Return the n-th iterate."""
    xs = [x0]
    for _ in range(n):
        xs.append(xs[-1] + gamma * f1(xs[-1]))
    return xs[-1]
