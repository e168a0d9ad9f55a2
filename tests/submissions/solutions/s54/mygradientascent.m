function x = mygradientascent (f, f1, x0, gamma, n)
  x = x0;
  for t = 1:n
    x += gamma * f1(x);
  endfor
endfunction
