function iterates = ascent_iterates(f, f1, x0, gamma, n)
  % iterates = ascent_iterates(f, f1, x0, gamma, n)
  %
  % All n + 1 iterates of mygradientascent, x0 first (exercise 4c).
  %
  % There is a row for each iterate and a column for each start.
  %
  % Example: ascent_iterates(@(x) -x^2, @(x) -2 * x, 8, 0.25, 3) is [8; 4; 2; 1].
  narginchk(5, 5);
  [x, gamma, n] = check_ascent('ascent_iterates', f1, x0, gamma, n);
  check_whole('ascent_iterates', 'n times the number of starts', n * numel(x), 0, 1e8);

  iterates = zeros(n + 1, numel(x));
  iterates(1, :) = x(:);
  for step = 1:n
    x = x + gamma .* f1(x);
    iterates(step + 1, :) = x(:);
  end
end

%!assert (ascent_iterates([], @(x) -2 * x, 8, 0.25, 3), [8; 4; 2; 1])
%!assert (ascent_iterates([], @(x) -2 * x, [8; 4], 0.25, 1), [8, 4; 4, 2])
%!error <ascent_iterates: f1 must be a function> ascent_iterates([], 1, 0, 1, 1)
