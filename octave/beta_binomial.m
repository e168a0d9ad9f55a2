function estimate = beta_binomial(k, n, a, b)
  % estimate = beta_binomial(k, n, a, b)
  %
  % Estimate the chance of success from k successes in n trials.
  %
  % The prior is Beta(a, b) and the posterior Beta(a + k, b + n - k).
  % The fields are ml, map, lms, variance, log_evidence and posterior.
  %
  % Example: beta_binomial(437, 980, 1, 1).posterior is [438, 544].
  narginchk(4, 4);
  check_single('beta_binomial', {'k', 'n', 'a', 'b'}, k, n, a, b);
  n = check_whole('beta_binomial', 'n', n, 0, 1e9);
  k = check_whole('beta_binomial', 'k', k, 0, n);
  a = check_positive('beta_binomial', 'a', a);
  b = check_positive('beta_binomial', 'b', b);

  counts = [k, n - k];
  estimate = beta_update(counts, [a, b], log_multinomial(counts));
end

%!assert (beta_binomial(437, 980, 1, 1).posterior, [438, 544])
%!assert (beta_binomial(0, 10, 0.5, 0.5).map, 0)
%!assert (beta_binomial(3, 10, 1, 1).log_evidence, -log(11), 1e-14)
%!assert (beta_binomial(3, 10, 1e17, 1e17).log_evidence, log(120 / 1024), 1e-13)
%!error <k must be a whole number from 0 to 2, not 3> beta_binomial(3, 2, 1, 1)
