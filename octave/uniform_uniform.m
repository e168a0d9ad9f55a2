function estimate = uniform_uniform(x)
  % estimate = uniform_uniform(x)
  %
  % Estimate theta from observations x that are uniform on [0, theta].
  %
  % The prior is uniform on [0, 1]. The posterior is proportional to theta^-n on
  % [m, 1], where m is the largest of the n observations.
  % The fields are ml, map, lms, variance, log_evidence and posterior.
  %
  % Example: uniform_uniform(0.5).lms is 0.7213.
  narginchk(1, 1);
  x = check_vector('uniform_uniform', 'x', x);
  require('uniform_uniform', 'x', x, x > 0 & x <= 1, 'above 0 and at most 1');

  n = numel(x);
  if n == 0
    estimate = lecture_estimate(NaN, NaN, 1 / 2, 1 / 12, 0, [0, 0]);
    return
  end
  m = max(x);

  % With L = log(1 / m), the integral of theta^(k - n) over [m, 1] is
  % m^-max(n - 1 - k, 0) L exprel(-|n - 1 - k| L), which keeps its digits near 1.
  L = abs(log(m));
  area = exprel(-abs(n - 1 - (0:2)) * L);
  lms = m^min(n - 1, 1) * area(2) / area(1);
  log_evidence = (n - 1) * L + log(L * area(1));

  % The mean square less the squared mean cancels for a narrow posterior. That is
  % either as good as flat, or has n > 3, where the difference has a closed form.
  if n * L < 1e-4
    variance = (1 - m)^2 / 12;
  elseif n > 3
    edge = (n - 2) * sinh(L / 2) / sinh((n - 2) * L / 2);
    variance = lms^2 * (1 - edge^2) / ((n - 1) * (n - 3));
  else
    mean_square = m^(n - 1) * area(3) / area(1);
    variance = mean_square - lms^2;
  end
  estimate = lecture_estimate(m, m, lms, variance, log_evidence, [m, n]);
end

function y = exprel(z)
  % (exp(z) - 1) / z, and its limit 1 at z = 0.
  y = merge(z == 0, 1, expm1(z) ./ z);
end

%!assert (uniform_uniform(0.5).lms, 0.7213475204444817, -1e-14)
%!assert (uniform_uniform(1 - 1e-12).lms, 0.9999999999995, -1e-14)
%!assert (uniform_uniform([]).variance, 1 / 12)
%!error <not 1.5 \(at position 2\)> uniform_uniform([0.5, 1.5])
