function x = mygradientascent(f, f1, x0, paso, n)
  % ascenso de gradiente
  x = x0;
  for it = 1:n, x = x + paso.*f1(x); end
end
