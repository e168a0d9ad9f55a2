s = 0.1; N = 20;
theta_w = sqrt(s)*randn;
while theta_w < 0 || theta_w > 1
  theta_w = sqrt(s)*randn;
end
muenzen = rand(N,1) < theta_w;
N1 = sum(muenzen); N0 = N - N1;
theta_ML = N1/N
L = sort(roots([1 -1 -s*N s*N1]));
theta_MAP = L(2)
% Zielfunktion und Ableitung
f = @(x) N1*log(x) + N0*log(1-x) - x.^2/(2*s);
f1 = @(x) N1./x + N0./(1-x) - x/s;
x_ende = mygradientascent(f, f1, 0.2, 0.0001, 100)
