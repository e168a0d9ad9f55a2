pkg load statistics
s=0.1; N=20;
p=normrnd(0,sqrt(s));
while (p<0 || p>1)
p=normrnd(0,sqrt(s));
end
x=unifrnd(0,1,1,N);
N1=length(find(x<p));
N0=length(find(x>=p));
ML=N1/(N0+N1)
rr=sort(roots([1,-1,-s*(N0+N1),s*N1]));
MAP=rr(2)
f = inline('N1*log(x)+N0*log(1-x)-x/2/s','x','N0','N1','s');
f1 = inline('N1./x-N0./(1-x)-x/s','x','N0','N1','s');
mygradientascent(@(y) f(y,N0,N1,s),@(y) f1(y,N0,N1,s),0.5,0.002,300)
