function x = newton(a, n)
  % The result of n steps of Newton's method for x^2 = a, from x = a.
  % BEGIN SOLUTION
  x = a;
  for k = 1:n
    x = (x + a / x) / 2;
  end
  % END SOLUTION
end
