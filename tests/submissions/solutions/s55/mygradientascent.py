def mygradientascent(f, df, x_init, eta, n_iter):
    x = x_init
    for it in range(n_iter):
        g = df(x)
        x = x + eta*g
    return x
