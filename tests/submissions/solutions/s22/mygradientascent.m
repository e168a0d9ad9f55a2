function x = mygradientascent(f, f1, x0, gamma, n)
% n-th iterate of the gradient ascent
x = x0;
for i = 1:n
  x = x + gamma*f1(x);
end
