def mygradientascent(f, f1, x0, paso, iteraciones):
    actual = x0
    for _ in range(iteraciones):
        actual = actual + paso * f1(actual)
    return actual
