function value = log_multinomial(counts)
  % The log of the number of orders in which the counts can come.
  value = gammaln(sum(counts) + 1) - sum(gammaln(counts + 1));
end
