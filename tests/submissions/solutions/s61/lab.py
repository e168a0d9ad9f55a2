import numpy as np
from mygradientascent import mygradientascent
s=0.1
N=20
p=-1
while p<0 or p>1:
    p=np.random.randn()*s**.5
x=np.random.rand(N)<p
N1=sum(x);N0=N-N1
ml=N1/N
r=np.roots([1,-1,-s*N,s*N1])
MAP=min(r[r<=1])
print("p",p,"ml",ml,"map",MAP)
f=lambda x:N1*np.log(x)+N0*np.log(1-x)-x*x/2/s
f1=lambda x:N1/x-N0/(1-x)-x/s
print(mygradientascent(f,f1,.5,.001,500))
