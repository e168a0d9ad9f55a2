% Práctica 1
s = 0.1; N = 20;
theta_real = randn*sqrt(s);
while theta_real < 0 || theta_real > 1
  theta_real = randn*sqrt(s);
end
tiradas = rand(1,N) < theta_real;
N1 = sum(tiradas);
N0 = sum(~tiradas);
theta_real
theta_ML = N1/N
raices = roots([1 -1 -s*N s*N1]);
theta_MAP = raices(raices > 0 & raices < 1)
f = @(x) N1*log(x) + N0*log(1-x) - x.^2/(2*s);
f1 = @(x) N1./x - N0./(1-x) - x./s;
aprox = mygradientascent(f, f1, 0.5, 0.001, 1000)
