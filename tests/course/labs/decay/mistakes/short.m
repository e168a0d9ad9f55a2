function x = newton(a, n)
  x = a;
  for k = 2:n
    x = (x + a / x) / 2;
  end
end
