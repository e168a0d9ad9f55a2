function estimate = beta_geometric(x, a, b)
  % estimate = beta_geometric(x, a, b)
  %
  % Estimate the chance of success from waiting times x.
  %
  % Each x counts the trials up to and including a success: 1, 2, ... The prior is
  % Beta(a, b) and the posterior Beta(a + n, b + sum(x) - n), for n observations.
  % The fields are ml, map, lms, variance, log_evidence and posterior.
  %
  % Example: beta_geometric(3, 2, 1).map is 0.5.
  narginchk(3, 3);
  [x, trials] = check_tally('beta_geometric', 'x', x, 1);
  check_single('beta_geometric', {'a', 'b'}, a, b);
  a = check_positive('beta_geometric', 'a', a);
  b = check_positive('beta_geometric', 'b', b);

  % The waiting times fix the order of the successes and failures.
  counts = [numel(x), trials - numel(x)];
  estimate = beta_update(counts, [a, b], 0);
end

%!assert (beta_geometric(3, 2, 1).map, 0.5)
%!assert (beta_geometric([], 2, 6).lms, 0.25)
%!error <not 0 \(at position 2\)> beta_geometric([3, 0], 1, 1)
