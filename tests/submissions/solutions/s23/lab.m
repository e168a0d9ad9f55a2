s=0.1;N=20;
tirer=@() sqrt(2*s)*erfinv(erf(1/sqrt(2*s))*rand);
calcmap=@(k) median(real(roots([1 -1 -s*N s*k])));
theta_true=tirer();
N1=sum(rand(1,N)<theta_true);N0=N-N1;
theta_ML=N1/N;theta_MAP=calcmap(N1);
fprintf('vrai %g / ML %g / MAP %g\n',theta_true,theta_ML,theta_MAP)
%c)
T=arrayfun(@(i) tirer(),1:500);
K=sum(bsxfun(@lt,rand(N,500),T));
ecart_ML=mean(abs(K/N-T))
ecart_MAP=mean(abs(arrayfun(calcmap,K)-T))
%4
f=@(x,N0,N1,s) N1.*log(x)+N0.*log(1-x)-x.^2./(2*s);
f1=@(x,N0,N1,s) N1./x-N0./(1-x)-x./s;
mygradientascent(f,f1,0.5,0.001,500,N0,N1,s)
