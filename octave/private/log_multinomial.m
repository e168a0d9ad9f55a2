function value = log_multinomial(counts)
  % The log of the number of orders in which the counts can come.

  % n! / prod(counts!), where log(n!) = n log(n + 1) + log_rising(1, n).
  n = sum(counts);
  powers = sum(counts .* log((n + 1) ./ (counts + 1)), 'extra');
  value = powers + (log_rising(1, n) - sum(log_rising(1, counts), 'extra'));
end
