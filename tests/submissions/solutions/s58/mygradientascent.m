function x = mygradientascent(f,f1,x0,gamma,n)
  x = x0;
  for i = 0:n-1
    x = x + gamma*f1(x);
  endfor
endfunction
