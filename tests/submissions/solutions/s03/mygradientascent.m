function [x, hist_x] = mygradientascent(f, f1, x0, gamma, n)
hist_x = x0;
for t = 1:n
  hist_x(t+1) = hist_x(t) + gamma*f1(hist_x(t));
end
x = hist_x(n+1);
end
