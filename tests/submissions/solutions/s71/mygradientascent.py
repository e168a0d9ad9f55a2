def mygradientascent(f, f1, x0, gamma, n):
    """Montée de gradient à pas constant."""
    courant = x0
    for _ in range(n):
        courant += gamma * f1(courant)
    return courant
