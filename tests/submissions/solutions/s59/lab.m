% Ejercicio 3: muestreo por la inversa de la función de distribución
s = 0.1; N = 20;
c = sqrt(2*s);
theta_verdadero = c*erfinv(rand*erf(1/c));
muestra = rand(1,N) < theta_verdadero;
unos = sum(muestra); ceros = N - unos;
est_ML = unos/N;
r = roots([1 -1 -s*N s*unos]);
[~, idx] = min(abs(r - 0.5));
est_MAP = real(r(idx));
fprintf('verdadero = %.4f\nML = %.4f\nMAP = %.4f\n', theta_verdadero, est_ML, est_MAP);
% Ejercicio 4
f = @(x) unos*log(x) + ceros*log(1-x) - x.^2/(2*s);
f1 = @(x) unos./x - ceros./(1-x) - x/s;
for x0 = [0.1 0.5 0.9]
  fprintf('desde %.1f llego a %.4f\n', x0, mygradientascent(f,f1,x0,0.001,600));
end
% con un paso grande el iterado se sale de [0,1]
