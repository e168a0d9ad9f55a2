function x = mygradientascent(f, f1, x0, gamma, n)
    x = x0;
    for step = 1:n
        dx = gamma*f1(x);
        x = x + dx;
    end
end
