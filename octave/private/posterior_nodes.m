function [mode, offset, weight] = posterior_nodes(N0, N1, s, mu, upper)
  % A Gauss-Legendre rule for the posterior below upper, a row for each problem.
  %
  % The arguments are columns. The integral of h(theta) exp(f(theta) - f(mode)) is
  % the sum of weight h(mode + offset) along the row.

  % 48 nodes integrate a peak that falls by exp(-40) to within rounding (empirical).
  persistent nodes weights
  if isempty(nodes)
    [nodes, weights] = gauss_legendre(48);
  end
  negligible = -40;

  % A variance of 1e30 is flat to every digit, and keeps Inf out of the sums.
  s = min(s, 1e30);
  mode = posterior_mode(N0, N1, s, mu);

  % f(mode + d) - f(mode), as a tangent plus what bends away from it: that way
  % no large terms cancel. Where a count is zero, any positive distance will do.
  to_zero = mode + (N1 == 0);
  to_one = 1 - mode + (N0 == 0);
  slope = N1 ./ to_zero - N0 .* mode ./ to_one + (minus_product(mu, s, N0) - mode) ./ s;
  bend = @(d) N1 .* log1p_bend(d ./ to_zero) + N0 .* log1p_bend(-d ./ to_one);
  fall = @(d) slope .* d + bend(d) - d .* d ./ (2 * s);

  % Pull each end of [0, 1] in, by ever finer factors, while nothing is lost.
  reach = [-mode, 1 - mode];
  for power = 5:-1:-4
    closer = reach * 0.5^(2^power);
    reach = merge(fall(closer) < negligible, closer, reach);
  end
  left = reach(:, 1);
  right = max(left, min(reach(:, 2), upper - mode));

  half = (right - left) / 2;
  offset = left + half .* (1 + nodes);
  weight = half .* weights .* exp(fall(offset));
end

function bend = log1p_bend(x)
  % log(1 + x) - x, by the series of 2 atanh(y) where the two would cancel.
  y = x ./ (2 + x);
  y2 = y .* y;
  series = y .* (y2 .* (2 / 3 + y2 .* (2 / 5 + y2 * (2 / 7))) - x);
  bend = merge(abs(x) < 0.02, series, log1p(x) - x);
end

function difference = minus_product(c, a, b)
  % c - a b, even where they cancel: a product of singles is an exact double.
  a_high = double(single(a));
  b_high = double(single(b));
  difference = c - a_high .* b_high - a_high .* (b - b_high) - (a - a_high) .* b;
end

function [nodes, weights] = gauss_legendre(count)
  % The rule on [-1, 1], from the eigenvectors of the Legendre recurrence.
  k = 1:count - 1;
  coupling = k ./ sqrt(4 * k.^2 - 1);
  [vectors, values] = eig(diag(coupling, 1) + diag(coupling, -1));
  nodes = diag(values)';
  weights = 2 * vectors(1, :).^2;
end
