function p = normcdf(x, centre, sigma)
  if nargin < 3
    [centre, sigma] = deal(0, 1);
  end
  p = erfc((centre - x) ./ (sqrt(2) * sigma)) / 2;
end
