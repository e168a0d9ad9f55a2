from numpy import *
from mygradientascent import mygradientascent
s=0.1;N=20   # s = standard deviation
t=abs(random.normal(0,s))
while t>1: t=abs(random.normal(0,s))
N1=sum(random.rand(N)<t);N0=N-N1
tML=N1/N
tMAP=sort(real(roots([1,-1,-s**2*N,s**2*N1])))[1]
f=lambda x:N1*log(x)+N0*log(1-x)-x**2/(2*s**2)
f1=lambda x:N1/x-N0/(1-x)-x/s**2
tGA=mygradientascent(f,f1,.2,1e-4,1000)
