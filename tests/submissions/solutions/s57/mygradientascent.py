def mygradientascent(f,f1,x0,gamma,n):
    wert=x0
    for _ in range(n):
        wert+=gamma*f1(wert)
    return wert
