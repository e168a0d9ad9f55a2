function x = norminv(p, centre, sigma)
  if nargin < 3
    [centre, sigma] = deal(0, 1);
  end
  x = centre - sqrt(2) * sigma .* erfcinv(2 * p);
end
