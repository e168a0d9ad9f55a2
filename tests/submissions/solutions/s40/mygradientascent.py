def mygradientascent(f, f1, x0, gamma, n):
    x = x0
    for i in range(n):
        x = x + gamma*f1(x)
    return(x)

if __name__ == "__main__":
    # essai sur une parabole
    print(mygradientascent(lambda x: -(x-2)**2, lambda x: -2*(x-2), 0, 0.1, 100))
