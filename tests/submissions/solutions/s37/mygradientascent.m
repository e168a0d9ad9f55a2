function x = mygradientascent(f, f1, x0, gamma, n)
  x = x0;
  for i = 1:n
    x = x + gamma*f1(x0);
  endfor
endfunction
