def mygradientascent(f, f1, x0, gamma, n):
    # ascenso con paso fijo
    x = x0
    for i in range(1, n):
        x = x + gamma*f1(x)
    return x
