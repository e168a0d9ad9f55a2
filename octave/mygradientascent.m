function x = mygradientascent(f, f1, x0, gamma, n)
  % x = mygradientascent(f, f1, x0, gamma, n)
  %
  % The n-th iterate of the gradient ascent on f from x0 (exercise 4b).
  %
  % f1 is the gradient of f; f itself is not needed. Nothing keeps x inside [0, 1].
  % x0 and gamma may be arrays, for several ascents at once.
  %
  % Example: mygradientascent(@(x) -x^2, @(x) -2 * x, 8, 0.25, 3) is 1.
  narginchk(5, 5);
  [x0, gamma, n] = check_arguments(f1, x0, gamma, n);
  x = x0;
  for step = 1:n
    x = x + gamma .* f1(x);
  end
end

% That is the whole exercise. The rest refuses arguments that make no sense.

function [x0, gamma, n] = check_arguments(f1, x0, gamma, n)
  if ~isa(f1, 'function_handle') && ~isa(f1, 'inline')
    error('thetalab:type', 'mygradientascent: f1 must be a function');
  end
  x0 = checked('x0', x0, @(x0) true, '');
  rule = 'finite and at least 0';
  gamma = checked('gamma', gamma, @(g) g >= 0 & g < Inf, rule);
  rule = 'a whole number from 0 to 100000000';
  n = checked('n', n, @(n) n >= 0 & n <= 1e8 & n == floor(n), rule);
  if ~isscalar(n)
    error('thetalab:size', 'mygradientascent: n must be a single number, not an array');
  end
  try
    x0 = x0 .* ones(size(gamma));  % a start for each ascent
  catch
    error('thetalab:size', 'mygradientascent: the arguments'' sizes do not match');
  end
end

function value = checked(name, value, allowed, rule)
  if ischar(value) || ~isreal(value)
    error('thetalab:type', 'mygradientascent: %s must be real and numeric', name);
  end
  value = full(double(value));
  position = find(~allowed(value), 1);
  if ~isempty(position)
    bad = sprintf('%.15g', value(position));
    if str2double(bad) ~= value(position)
      bad = sprintf('%.17g', value(position));
    end
    if ~isscalar(value)
      bad = sprintf('%s (at position %d)', bad, position);
    end
    error('thetalab:domain', 'mygradientascent: %s must be %s, not %s', name, rule, bad);
  end
end

%!assert (mygradientascent(@(x) -x^2, @(x) -2 * x, 8, 0.25, 3), 1)
%!assert (mygradientascent([], @(x) -2 * x, 8, [0.1, 0.2], 0), [8, 8])
%!test
%! f1 = @(x) 6 ./ x - 14 ./ (1 - x) - x / 0.1;
%! x = mygradientascent([], f1, [0.5, 0.05, 0.95], 0.01, 1000);
%! assert (x, [0.272921, 1.890168, -1.163090], 1e-6);
%!error <mygradientascent: n must be a whole number> mygradientascent([], @sin, 0, 1, -1)
