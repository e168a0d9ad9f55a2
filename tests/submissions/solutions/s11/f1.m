function y = f1(x, N0, N1, s)
y = N1./x - N0./(1-x) - x/s;
