def mygradientascent(func, grad, start, lr, steps):
    pos = start
    for _ in range(steps):
        pos = pos + lr * grad(pos)
    return pos
