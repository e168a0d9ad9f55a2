function x = montee_gradient(f, f1, x0, gamma, n)
x = x0;
for k = 1:n
  x = x + gamma*f1(x);
end
