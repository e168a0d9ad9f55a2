function value = log_factorials(x)
  % The sum of log(x!). Where counts must repeat, each is worked out once.
  if isempty(x) || max(x) >= numel(x)
    value = sum(gammaln(x + 1));
  else
    times = accumarray(x' + 1, 1);
    value = gammaln(1:numel(times)) * times;
  end
end
