def mygradientascent(f, f1, x0, gamma, n):
    resultado = x0
    for j in range(0, n):
        resultado = resultado + f1(resultado)*gamma
    return resultado
