function y = normpdf(x, mu, sigma)
  if nargin < 3
    [mu, sigma] = deal(0, 1);
  end
  y = exp(-((x - mu) ./ sigma).^2 / 2) ./ (sqrt(2 * pi) * sigma);
end
