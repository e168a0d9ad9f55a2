function estimate = dirichlet_update(counts, alpha, log_orders)
  % A Dirichlet prior meets counts that can come in exp(log_orders) orders.
  posterior = alpha + counts;
  total = sum(posterior);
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

  log_evidence = log_orders + (log_beta(posterior) - log_beta(alpha));
  check_evidence(log_evidence);
  ml = counts / sum(counts);
  map = share / sum(share);
  estimate = lecture_estimate(ml, map, lms, variance, log_evidence, posterior);
end

function value = log_beta(alpha)
  % The log of the constant that a Dirichlet density is divided by.
  value = sum(gammaln(alpha)) - gammaln(sum(alpha));
end
