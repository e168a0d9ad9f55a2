% Lab 1, exercise 3
pkg load statistics
s = 0.1; N = 20;
theta_true = normrnd(0, sqrt(s));
while (theta_true < 0 || theta_true > 1)
  theta_true = normrnd(0, sqrt(s));
end
X = unifrnd(0, 1, 1, N) < theta_true;
N1 = sum(X);
N0 = N - N1;
theta_ML = N1 / N
r = sort(roots([1, -1, -s*N, s*N1]));
theta_MAP = r(2)

% exercise 4
f = inline('N1*log(x) + N0*log(1-x) - x.^2/2/s', 'x', 'N0', 'N1', 's');
f1 = inline('N1./x - N0./(1-x) - x/s', 'x', 'N0', 'N1', 's');
x = mygradientascent(@(x) f(x,N0,N1,s), @(x) f1(x,N0,N1,s), 0.5, 0.001, 500)
