function xn = mygradientascent(f, f1, x0, schritt, n)
xn = x0;
for k = 1:n
  steigung = f1(xn);
  xn = xn + schritt*steigung;
end
end
