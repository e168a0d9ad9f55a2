function x = mygradientascent(obj, dobj, x0, gamma, n)
x = x0;
for ii = 1:n
  x = x + gamma*dobj(x);
end
