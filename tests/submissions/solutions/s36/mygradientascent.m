function x = mygradientascent(f, f1, x0, gamma, n)
% MYGRADIENTASCENT  fixed step ascent; f itself is not needed
if gamma <= 0
  error('gamma must be positive');
end
x = x0;
for k = 1:n
  x = x + gamma*f1(x);
end
end
