function value = log_growth(x, more)
  % log((x + more) / x), even where adding more leaves x as it was.
  value = merge(more < x, log1p(more ./ x), log_ratio(x + more, x));
end
