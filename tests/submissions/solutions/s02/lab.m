s = 0.1;
N = 20;
t0 = abs(randn*sqrt(s));
while t0 > 1, t0 = abs(randn*sqrt(s)); end
coins = rand(1,N) < t0;
N1 = sum(coins); N0 = sum(1-coins);
tML = N1/(N1+N0);
all_roots = sort(roots([1 -1 -N*s N1*s]), 'descend');
tMAP = all_roots(2);
fprintf('true=%g ML=%g MAP=%g\n', t0, tML, tMAP);
f = @(x,N0,N1,s) N1*log(x)+N0*log(1-x)-x.^2/(2*s);
f1 = @(x,N0,N1,s) N1./x-N0./(1-x)-x/s;
res = mygradientascent(@(x) f(x,N0,N1,s), @(x) f1(x,N0,N1,s), 0.3, 1e-4, 50)
