function x = mygradientascent(f, f1, x0, gamma, n)
path = zeros(1,n+1);
path(1) = x0;
for t = 2:n+1
    path(t) = path(t-1) + gamma*f1(path(t-1));
end
x = path(end);
end
