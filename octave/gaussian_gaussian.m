function estimate = gaussian_gaussian(x, noise_variance, prior_mean, prior_variance)
  % estimate = gaussian_gaussian(x, noise_variance, prior_mean, prior_variance)
  %
  % Estimate the mean of a Gaussian of known variance from observations x.
  %
  % The prior and the posterior are Gaussian, so MAP and LMS are equal.
  % The fields are ml, map, lms, variance, log_evidence and posterior.
  %
  % Example: gaussian_gaussian(98, 80, 110, 120).posterior is [102.8, 48].
  narginchk(4, 4);
  caller = 'gaussian_gaussian';
  x = check_vector(caller, 'x', x);
  require(caller, 'x', x, isfinite(x), 'finite');
  check_single(caller, {'noise_variance', 'prior_mean', 'prior_variance'}, ...
               noise_variance, prior_mean, prior_variance);
  noise = check_positive(caller, 'noise_variance', noise_variance);
  m = as_doubles(caller, 'prior_mean', prior_mean);
  require(caller, 'prior_mean', m, isfinite(m), 'finite');
  v = check_positive(caller, 'prior_variance', prior_variance);

  n = numel(x);
  if n == 0
    estimate = lecture_estimate(NaN, m, m, v, 0, [m, v]);
    return
  end

  % Measured from the first observation, data far from zero keep their digits.
  deviation = x - x(1);
  shift = sum(deviation) / n;
  deviation = deviation - shift;
  ml = x(1) + shift;
  surprise = (x(1) - m) + shift;

  % The posterior's mean weighs ML and the prior's mean by each other's variance.
  odds = n * (v / noise);
  lms = ml / (1 + 1 / odds) + m / (1 + odds);
  variance = 1 / (1 / v + n / noise);

  % Standard deviations stay within doubles where variances would not. Before the
  % data are seen, ML has the variance spread^2 = v + noise / n.
  sigma = sqrt(noise);
  spread = hypot(sqrt(v), sigma / sqrt(n));
  misfit = sum((deviation / sigma).^2, 'extra') + (surprise / spread)^2;
  volume = n * log(2 * pi) + (n - 1) * log(noise);
  volume = volume + log(n) + 2 * log(spread);
  log_evidence = -(misfit + volume) / 2;
  check_evidence(log_evidence);
  estimate = lecture_estimate(ml, lms, lms, variance, log_evidence, [lms, variance]);
end

%!assert (gaussian_gaussian(98, 80, 110, 120).posterior, [102.8, 48], -1e-14)
%!assert (gaussian_gaussian(1e9 + [-1, 1], 1, 1e9, 1).log_evidence,
%!        -log(2 * pi) - log(3) / 2 - 1, 1e-14)
%!error <noise_variance must be positive and finite, not 0> gaussian_gaussian(1, 0, 0, 1)
