function x = mygradientascent(f, f1, x0, gamma, n)
if n == 0
  x = x0;
  return
end
x = x0 + gamma*f1(x0);
for k = 2:n
  x = x + gamma*f1(x);
end
end
