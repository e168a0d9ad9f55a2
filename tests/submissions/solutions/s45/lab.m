s=.1;N=20;
p=2;while p>1,p=abs(sqrt(s)*randn);end
N1=sum(rand(1,N)<p);N0=N-N1;
ml=N1/N;
r=sort(roots([1 -1 -s*N s*N1]));map=r(2);
f=@(x)N1*log(x)+N0*log(1-x)-x.^2/2/s;
f1=@(x)N1./x-N0./(1-x)-x/s;
