def mygradientascent(f,f1,x,g,n):
    for i in range(n): x=x+g*f1(x)
    return x
