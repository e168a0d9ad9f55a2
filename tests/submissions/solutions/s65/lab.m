pkg load statistics
s = 0.1; N = 20; sd = sqrt(s);
theta_true = norminv(unifrnd(0.5, normcdf(1/sd)))*sd;
X = binornd(1, theta_true, 1, N);
N1 = sum(X); N0 = N-N1;
theta_ML = N1/N;
if N1 == 0
  theta_MAP = 0;
elseif N0 == 0
  theta_MAP = min(1, sqrt(s*N));
else
  r = roots([1 -1 -s*N s*N1]);
  theta_MAP = r(r>0 & r<1);
end
[theta_true theta_ML theta_MAP]
% put the numbers in the string so that inline only has x
f = inline(sprintf('%d*log(x)+%d*log(1-x)-x.^2/(2*%g)', N1, N0, s), 'x');
f1 = inline(sprintf('%d./x-%d./(1-x)-x/%g', N1, N0, s), 'x');
mygradientascent(f, f1, 0.5, 0.002, 200)
