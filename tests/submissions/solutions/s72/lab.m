% Aufgabe 3
s = 0.1;  % Varianz
N = 20;
theta_wahr = ziehe_theta(s);
wuerfe = double(rand(1,N) < theta_wahr);
N1 = sum(wuerfe); N0 = N - N1;
theta_ml = N1/N;
theta_map = map_schaetzer(N1, N, s);
disp(['wahr: ' num2str(theta_wahr)]);
disp(['ML:   ' num2str(theta_ml)]);
disp(['MAP:  ' num2str(theta_map)]);
% c) verschiedene Varianzen
for v = [0.01 0.1 1]
  fehler = zeros(200,2);
  for j = 1:200
    t = ziehe_theta(v);
    k = sum(rand(1,N) < t);
    fehler(j,:) = ([k/N, map_schaetzer(k,N,v)] - t).^2;
  end
  fprintf('s=%g: MSE ML %.5f, MSE MAP %.5f\n', v, mean(fehler));
end
% Aufgabe 4
f = @(x,N0,N1,s) N1*log(x) + N0*log(1-x) - x.^2/(2*s);
f1 = @(x,N0,N1,s) N1./x - N0./(1-x) - x/s;
ergebnis = mygradientascent(@(x) f(x,N0,N1,s), @(x) f1(x,N0,N1,s), 0.4, 0.002, 400)
