def mygradientascent(f, f1, x0, gamma, n):
    punkt = x0
    for schritt in range(1, n + 1):
        punkt = punkt + gamma * f1(punkt)
    return punkt
