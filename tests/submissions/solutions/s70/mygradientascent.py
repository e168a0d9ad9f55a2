def mygradientascent(f, f1, x0, gamma, n):
    x_old = x0
    for i in range(n):
        x_new = x_old + gamma * f1(x_old)
        x_old = x_new
    return x_old
