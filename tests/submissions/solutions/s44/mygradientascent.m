function x = mygradientascent(f, f1, x0, gamma, n)
  % Gradientenverfahren mit fester Schrittweite
  x = x0;
  for schritt = 1:n
    x = x + gamma * f1(x);
  end
end
