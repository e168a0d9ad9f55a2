1;
function x = gradAscent(f, f1, x0, gamma, n)
  x = x0;
  for k=1:n, x = x + gamma*f1(x); end
end
function [ml, map] = estimateurs(N0, N1, s)
  ml = N1/(N0+N1);
  r = sort(real(roots([1 -1 -s*(N0+N1) s*N1])));
  map = r(2);
end
%% exo 3
s=0.1; N=20;
do theta=randn*sqrt(s); until (theta>=0 & theta<=1)
N1=sum(rand(1,N)<theta); N0=N-N1;
[thetaML, thetaMAP] = estimateurs(N0,N1,s)
if abs(thetaMAP-theta) < abs(thetaML-theta)
  disp("le MAP est plus proche")
else
  disp("le ML est au moins aussi proche")
end
%% exo 4
f=@(x) N1*log(x)+N0*log(1-x)-x.^2/2/s;
f1=@(x) N1./x-N0./(1-x)-x/s;
gradAscent(f,f1,0.6,0.001,900)
