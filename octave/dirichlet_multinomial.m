function estimate = dirichlet_multinomial(counts, alpha)
  % estimate = dirichlet_multinomial(counts, alpha)
  %
  % Estimate the chance of each class from its count.
  %
  % The prior is Dirichlet(alpha) and the posterior Dirichlet(alpha + counts). In
  % the MAP, a class whose posterior parameter is at most 1 gets 0.
  % The fields are ml, map, lms, variance, log_evidence and posterior.
  %
  % Example: dirichlet_multinomial([1, 2, 5], [1, 1, 1]).map is [0.125, 0.25, 0.625].
  narginchk(2, 2);
  caller = 'dirichlet_multinomial';
  counts = check_tally(caller, 'counts', counts, 0);
  alpha = check_positive(caller, 'alpha', check_vector(caller, 'alpha', alpha));
  if numel(counts) ~= numel(alpha) || numel(counts) < 2
    error('thetalab:size', ...
          '%s: counts and alpha must have one length of at least 2, not %d and %d', ...
          caller, numel(counts), numel(alpha));
  end

  estimate = dirichlet_update(counts, alpha, log_multinomial(counts));
end

%!assert (dirichlet_multinomial([1, 2, 5], [1, 1, 1]).map, [1, 2, 5] / 8)
%!assert (dirichlet_multinomial([0, 0, 0], [0.5, 1, 0.5]).map, [0, 1, 0])
%!assert (dirichlet_multinomial([0, 0, 0], [0.5, 1, 1]).map, NaN(1, 3))
%!error <not 2 and 3> dirichlet_multinomial([1, 2], [1, 1, 1])
