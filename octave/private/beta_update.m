function estimate = beta_update(counts, alpha, log_orders)
  % A Beta prior is a Dirichlet prior of two classes, seen from the first.
  both = dirichlet_update(counts, alpha, log_orders);
  estimate = lecture_estimate(both.ml(1), both.map(1), both.lms(1), ...
                              both.variance(1), both.log_evidence, both.posterior);
end
