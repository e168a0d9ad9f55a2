% Je prends s comme écart-type (cf. question 3c), donc la variance est s^2
pkg load statistics
s = 0.1; N = 20;
theta = normrnd(0,s);
while theta<0 || theta>1
  theta = normrnd(0,s);
end
u = unifrnd(0,1,1,N);
N1 = length(find(u<theta));
N0 = length(find(u>=theta));
theta
theta_MV = N1/(N0+N1)
racines = sort(roots([1 -1 -s^2*N s^2*N1]));
theta_MAP = racines(2)
f = inline('N1*log(x)+N0*log(1-x)-x.^2/(2*s^2)','x','N0','N1','s');
f1 = inline('N1./x-N0./(1-x)-x/s^2','x','N0','N1','s');
montee = mygradientascent(@(x) f(x,N0,N1,s), @(x) f1(x,N0,N1,s), 0.2, 0.0005, 400)
