function estimate = gamma_exponential(x, shape, rate)
  % estimate = gamma_exponential(x, shape, rate)
  %
  % Estimate the rate of an exponential law from waiting times x.
  %
  % The prior is Gamma(shape, rate), of mean shape / rate, and the posterior
  % Gamma(shape + n, rate + sum(x)), for n observations.
  % The fields are ml, map, lms, variance, log_evidence and posterior.
  %
  % Example: gamma_exponential([0.5, 1.5], 2, 2).lms is 1.
  narginchk(3, 3);
  x = check_vector('gamma_exponential', 'x', x);
  require('gamma_exponential', 'x', x, x >= 0 & x < Inf, 'finite and at least 0');
  check_single('gamma_exponential', {'shape', 'rate'}, shape, rate);
  shape = check_positive('gamma_exponential', 'shape', shape);
  rate = check_positive('gamma_exponential', 'rate', rate);

  % Each wait ends in one event, and n events can come in n! orders.
  n = numel(x);
  estimate = gamma_update(n, sum(x, 'extra'), shape, rate, gammaln(n + 1));
end

%!assert (gamma_exponential([0.5, 1.5], 2, 2).posterior, [4, 4])
%!assert (gamma_exponential([0, 0], 1, 1).ml, Inf)
%!error <not NaN \(at position 2\)> gamma_exponential([1, NaN], 1, 1)
