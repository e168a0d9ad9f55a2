function y = normpdf(x, centre, sigma)
  if nargin < 3
    [centre, sigma] = deal(0, 1);
  end
  y = exp(-((x - centre) ./ sigma).^2 / 2) ./ (sqrt(2 * pi) * sigma);
end
