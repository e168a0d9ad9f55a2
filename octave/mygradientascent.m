function x = mygradientascent(f, f1, x0, gamma, n)
  % x = mygradientascent(f, f1, x0, gamma, n)
  %
  % The n-th iterate of the gradient ascent on f from x0 (exercise 4b).
  %
  % Each step is x = x + gamma f1(x), where f1 is the gradient of f; f itself is
  % not needed. Nothing keeps x inside [0, 1]. x0 and gamma broadcast.
  %
  % Example: mygradientascent(@(x) -x^2, @(x) -2 * x, 8, 0.25, 3) is 1.
  narginchk(5, 5);
  [x, gamma, n] = check_ascent('mygradientascent', f1, x0, gamma, n);
  for step = 1:n
    x = x + gamma .* f1(x);
  end
end

%!assert (mygradientascent(@(x) -x^2, @(x) -2 * x, 8, 0.25, 3), 1)
%!assert (mygradientascent([], @(x) -2 * x, 8, [0.1, 0.2], 0), [8, 8])
%!test
%! f1 = @(x) 6 ./ x - 14 ./ (1 - x) - x / 0.1;
%! x = mygradientascent([], f1, [0.5, 0.05, 0.95], 0.01, 1000);
%! assert (x, [0.272921, 1.890168, -1.163090], 1e-6);
%!error <mygradientascent: n must be a whole number> mygradientascent([], @sin, 0, 1, -1)
