function estimate = gamma_poisson(x, shape, rate)
  % estimate = gamma_poisson(x, shape, rate)
  %
  % Estimate the mean of a Poisson law from counts x.
  %
  % The prior is Gamma(shape, rate), of mean shape / rate, and the posterior
  % Gamma(shape + sum(x), rate + n), for n observations.
  % The fields are ml, map, lms, variance, log_evidence and posterior.
  %
  % Example: gamma_poisson([6, 2, 2, 1], 10, 2).lms is 3.5.
  narginchk(3, 3);
  [x, total] = check_tally('gamma_poisson', 'x', x, 0);
  check_single('gamma_poisson', {'shape', 'rate'}, shape, rate);
  shape = check_positive('gamma_poisson', 'shape', shape);
  rate = check_positive('gamma_poisson', 'rate', rate);

  estimate = gamma_update(total, numel(x), shape, rate, log_multinomial(x));
end

%!assert (gamma_poisson([6, 2, 2, 1], 10, 2).posterior, [21, 6])
%!assert (gamma_poisson([0, 0, 0], 0.5, 1).map, 0)
%!error <not -1 \(at position 1\)> gamma_poisson([-1, 2], 1, 1)
