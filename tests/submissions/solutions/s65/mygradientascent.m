function xt = mygradientascent(f, f1, x0, gam, n)
xt = x0;
for t = 1:n
  xt = xt + gam*feval(f1, xt);
end
