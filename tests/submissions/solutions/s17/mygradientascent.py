def mygradientascent(f, f1, x0, gamma, n):
    liste = [x0]
    for i in range(n):
        liste.append(liste[i] + gamma*f1(liste[i]))
    return liste[n]
