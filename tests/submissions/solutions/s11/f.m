function y = f(x, N0, N1, s)
y = N1*log(x) + N0*log(1-x) - x.^2/(2*s);
