function x = mygradientascent(f, f1, x0, gamma, n)
% fixed step, n iterations
x = x0;
for t = 1:n
    x = x - gamma*f1(x);
end
end
