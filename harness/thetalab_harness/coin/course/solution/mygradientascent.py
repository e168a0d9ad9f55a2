def mygradientascent(f, f1, x0, gamma, n):
    """Exercise 4b: the point after n steps of size gamma from x0.

    f1 is the derivative of f.
    """
    # BEGIN SOLUTION
    x = x0
    for _ in range(n):
        x = x + gamma * f1(x)
    return x
    # END SOLUTION
