rand('seed', 12); randn('seed', 12);
s = 0.1; sigma = sqrt(s); N = 20;
while true
  theta_true = sigma*randn;
  if theta_true >= 0 && theta_true <= 1, break; end
end
X = rand(N,1) < theta_true;
N1 = sum(X); N0 = N-N1;
theta_ML = N1/N
f = @(x) N1*log(x) + N0*log(1-x) - x.^2/(2*s);
f1 = @(x) N1./x - N0./(1-x) - x/s;
% roots gave three answers so I maximise f directly
theta_MAP = fminbnd(@(x) -f(x), 0, 1, optimset('TolX', 1e-10))
theta_GA = mygradientascent(f, f1, 0.5, 1e-3, 1000)
t = linspace(0.01, 0.99, 99);
plot(t, f(t)); title('log posterior'); grid on
