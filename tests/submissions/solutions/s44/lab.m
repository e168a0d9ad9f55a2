% Gittersuche statt roots
s = 0.1; N = 20;
theta = -1;
while (theta < 0) || (theta > 1)
  theta = sqrt(s) * randn(1,1);
end
daten = zeros(1,N);
for i = 1:N
  if rand() < theta
    daten(i) = 1;
  end
end
N1 = sum(daten); N0 = N - N1;
ML = N1 / N;
gitter = linspace(0, 1, 100001);
posterior = gitter.^N1 .* (1-gitter).^N0 .* exp(-gitter.^2/(2*s));
[hoechster, pos] = max(posterior);
MAP = gitter(pos);
printf('theta = %.5f | ML = %.5f | MAP = %.5f\n', theta, ML, MAP);
