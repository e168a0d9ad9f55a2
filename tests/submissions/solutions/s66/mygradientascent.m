function x = mygradientascent(f, f1, x0, gamma, n)
puntos = [x0 zeros(1,n)];
for k = 1:n
  puntos(k+1) = puntos(k) + gamma*f1(puntos(k));
end
x = puntos(end);
end
