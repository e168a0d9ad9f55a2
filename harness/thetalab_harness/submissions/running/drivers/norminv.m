function x = norminv(p, mu, sigma)
  if nargin < 3
    [mu, sigma] = deal(0, 1);
  end
  x = mu - sqrt(2) * sigma .* erfcinv(2 * p);
end
