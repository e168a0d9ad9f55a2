s = 0.1; N = 20;
r = simula(s, N);
fprintf('theta real %.3f, N1 = %d, ML %.3f, MAP %.3f\n', r.theta, r.N1, r.ml, r.map);
valores = logspace(-2, 0, 5);
ecm = zeros(2, 5);
for i = 1:5
  for j = 1:100
    e = simula(valores(i), N);
    ecm(:,i) = ecm(:,i) + ([e.ml; e.map] - e.theta).^2/100;
  end
end
semilogx(valores, ecm'); legend('ML', 'MAP'); ylabel('error cuadrático');
f = @(x) r.N1*log(x) + r.N0*log(1-x) - x.^2/(2*s);
f1 = @(x) r.N1./x - r.N0./(1-x) - x/s;
xfinal = mygradientascent(f, f1, 0.5, 0.001, 500)
