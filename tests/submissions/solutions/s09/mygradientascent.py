def mygradientascent(f,f1,x0,gamma,n):
    while n>0:
        x0,n=x0+gamma*f1(x0),n-1
    return x0
