function [slope, intercept] = linefit(x, y)
  dx = x - mean(x);
  slope = sum(dx .* y) / sum(dx.^2);
  intercept = mean(y) - slope * mean(x);
end
