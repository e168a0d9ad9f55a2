function estimate = dirichlet_update(counts, alpha, log_orders)
  % A Dirichlet prior meets counts that can come in exp(log_orders) orders.
  posterior = alpha + counts;
  total = sum(posterior, 'extra');  % 'extra' keeps a long sum's digits, as NumPy does
  lms = posterior / total;

  % 1 - lms would lose its digits for a class that holds nearly everything.
  others = merge(lms > 0.5, sum(posterior(lms <= 0.5)) / total, 1 - lms);
  variance = lms .* others / (total + 1);

  % Only classes whose parameter exceeds 1 share in the mode. If there is none,
  % it is the vertex of a parameter equal to 1, provided that there is just one.
  excess = (counts - 1) + alpha;
  share = max(excess, 0);
  if ~any(share)
    share = (excess == 0) * (nnz(excess == 0) == 1);
  end

  % One order has the chance B(posterior) / B(alpha), a ratio of rising products.
  n = sum(counts);
  powers = sum(counts .* log_ratio(posterior, total), 'extra');
  rising = sum(log_rising(alpha, counts), 'extra') - log_rising(sum(alpha, 'extra'), n);
  log_evidence = log_orders + powers + rising;
  check_evidence(log_evidence);
  ml = counts / n;
  map = share / sum(share);
  estimate = lecture_estimate(ml, map, lms, variance, log_evidence, posterior);
end
