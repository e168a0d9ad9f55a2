% TP probabilités
clear all; close all;
s=0.1;
N=20;
vrai=-1;
while vrai<0 | vrai>1
    vrai=sqrt(s)*randn;
end
lancers=rand(N,1)<vrai;
N1=length(find(lancers==1));
N0=length(find(lancers==0));
mv=N1/(N0+N1);
map=median(roots([1 -1 -s*N s*N1]));
fprintf('valeur vraie : %f\nmax de vraisemblance : %f\nmax a posteriori : %f\n',vrai,mv,map);
% 3c
for k=1:300
    t=-1;
    while t<0 | t>1
        t=sqrt(s)*randn;
    end
    n=sum(rand(N,1)<t);
    e1(k)=abs(n/N-t);
    e2(k)=abs(median(roots([1 -1 -s*N s*n]))-t);
end
fprintf('erreur moyenne MV %f, MAP %f\n',mean(e1),mean(e2));
f=@(x) N1*log(x)+N0*log(1-x)-x.^2/(2*s);
f1=@(x) N1./x-N0./(1-x)-x/s;
disp(mygradientascent(f,f1,0.3,1e-3,1000))
