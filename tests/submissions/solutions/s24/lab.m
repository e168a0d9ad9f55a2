s = 0.1;
N = 20;
% gaussienne sur [0,1]
theta_true = min(max(sqrt(s)*randn, 0), 1)
% lancers
X = rand(1,N) < theta_true;
N1 = sum(X);
N0 = N - N1;
theta_ML = N1/N
racines = sort(roots([1 -1 -s*N s*N1]));
theta_MAP = racines(2)
f = inline('N1*log(x)+N0*log(1-x)-x.^2/(2*s)', 'x', 'N0', 'N1', 's');
f1 = inline('N1./x-N0./(1-x)-x/s', 'x', 'N0', 'N1', 's');
theta_grad = mygradientascent(@(t) f(t,N0,N1,s), @(t) f1(t,N0,N1,s), 0.5, 0.001, 200)
