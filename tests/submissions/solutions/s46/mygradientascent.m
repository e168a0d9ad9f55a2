function x0 = mygradientascent(~, f1, x0, gamma, n)
for k = 1:n
  x0 = x0 + gamma*f1(x0);
end
end
