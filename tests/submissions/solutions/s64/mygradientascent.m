function [x] = mygradientascent(f, f1, x0, gamma, n)
    x = x0;
    for iter = 1:n
        d = feval(f1, x);
        x = x + gamma*d;
    end
end
