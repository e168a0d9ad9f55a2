function theta = posterior_mode(N0, N1, s, mu)
  % Solve f'(theta) = 0 by Newton's method, to the last digits.

  % Where f still rises at 1/2, swap the coin's faces: then the answer is <= 1/2.
  mirror = 2 * (N1 - N0) > (0.5 - mu) ./ s;
  n0 = merge(mirror, N1, N0);
  n1 = merge(mirror, N0, N1);
  centre = merge(mirror, 1 - mu, mu);

  % g = theta f' = n1 - b theta - (n0 / (1 - theta) + p) theta^2 is concave.
  p = 1 ./ s;
  b = n0 - centre .* p;

  % With n0 for n0 / (1 - theta), g is a quadratic, whose root is an upper bound.
  % Of the two formulas for that root, take the one in which nothing cancels.
  a = n0 + p;
  radical = sqrt(b.^2 + 4 * a .* n1);
  bound = merge(b > 0, 2 * n1 ./ (radical + b), (radical - b) ./ (2 * a));
  theta = min(bound, 0.5);

  % From above, Newton's method descends to the root. Five steps suffice (empirical).
  for step = 1:5
    r = n0 ./ (1 - theta);
    g = n1 - b .* theta - (r + p) .* theta.^2;
    g1 = -b - 2 * (r + p) .* theta - r ./ (1 - theta) .* theta.^2;
    theta = theta - g ./ g1;
  end

  % If f falls from the start, the mode is the end point. Then swap the faces back.
  theta = merge(n1 == 0 & b >= 0, 0, theta);
  theta = merge(mirror, 1 - theta, theta);

  % With no data the prior decides alone; with a flat prior, the data.
  N = N0 + N1;
  theta = merge(N == 0, mu, theta);
  theta = merge(s == Inf, N1 ./ N, theta);
end
