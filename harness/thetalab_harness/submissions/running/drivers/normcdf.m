function p = normcdf(x, mu, sigma)
  if nargin < 3
    [mu, sigma] = deal(0, 1);
  end
  p = erfc((mu - x) ./ (sqrt(2) * sigma)) / 2;
end
