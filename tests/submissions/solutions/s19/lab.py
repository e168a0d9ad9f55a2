import numpy as np
import mygradientascent as mga
#import matplotlib.pyplot as plt

s = 0.1
n = 20
print("run   true     ML       MAP")
for run in range(10):
    tt = np.random.normal(0,1)*np.sqrt(s)
    while (tt<0) | (tt>1):
        tt = np.random.normal(0,1)*np.sqrt(s)
    u = np.random.uniform(0,1,n)
    n1 = len(u[u<tt])
    n0 = len(u[u>=tt])
    tml = n1/n
    rr = np.roots([1,-1,-s*n,s*n1]).real
    #print(rr)
    rr.sort()
    tmap = rr[1]
    print(run, "   %.4f   %.4f   %.4f" % (tt,tml,tmap))

def logpost(x): return n1*np.log(x)+n0*np.log(1-x)-x**2/(2*s)
def dlogpost(x): return n1/x-n0/(1-x)-x/s
print(mga.mygradientascent(logpost,dlogpost,0.45,0.001,999))
