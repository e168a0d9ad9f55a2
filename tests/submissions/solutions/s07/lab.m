randn('state', 2010); rand('state', 2010);
S = 0.1; N = 20; K = 300;
Tt = zeros(K,1); Tml = Tt; Tmap = Tt;
for k = 1:K
  Tt(k) = randn*sqrt(S);
  while Tt(k) < 0 || Tt(k) > 1
    Tt(k) = randn*sqrt(S);
  end
  N1 = sum(rand(N,1) < Tt(k)); N0 = N - N1;
  Tml(k) = N1/N;
  w = roots([1 -1 -S*N S*N1]);
  for j = 1:3
    if w(j) >= -1e-9 && w(j) <= 1 + 1e-9
      Tmap(k) = w(j);
    end
  end
end
fprintf('Mittlerer Fehler: ML %.4f  MAP %.4f\n', mean(abs(Tml-Tt)), mean(abs(Tmap-Tt)));
subplot(1,2,1); plot(Tt, Tml, '.'); subplot(1,2,2); plot(Tt, Tmap, '.');
f = @(x) N1*log(x) + N0*log(1-x) - x.^2/(2*S);
f1 = @(x) (N1 - N*x)./(x.*(1-x)) - x/S;
mygradientascent(f, f1, 0.5, 0.001, 500)
