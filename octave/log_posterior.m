function f = log_posterior(theta, N0, N1, s, mu)
  % f = log_posterior(theta, N0, N1, s, mu = 0)
  %
  % The log of the posterior density, up to a constant (exercise 2a).
  %
  % f = N1 log(theta) + N0 log(1 - theta) - (theta - mu)^2 / (2 s)
  % on [0, 1], and -Inf outside. Arrays broadcast.
  %
  % Example: log_posterior(0.5, 14, 6, 0.1) is -15.1129.
  narginchk(4, 5);
  if nargin < 5
    mu = 0;
  end
  theta = as_doubles('log_posterior', 'theta', theta);
  [N0, N1, s, mu] = check_model('log_posterior', N0, N1, s, mu);
  [theta, N0, N1, s, mu] = broadcast('log_posterior', theta, N0, N1, s, mu);

  % Outside [0, 1] the density is zero and the logarithms are not real.
  outside = theta < 0 | theta > 1;
  theta = merge(outside, mu, theta);

  % A zero count adds nothing, even at log(0).
  from_ones = merge(N1 == 0, 0, N1 .* log(theta));
  from_zeros = merge(N0 == 0, 0, N0 .* log1p(-theta));
  f = from_ones + from_zeros - (theta - mu).^2 ./ (2 * s);
  f = merge(outside, -Inf, f);
end

%!assert (log_posterior(0.5, 14, 6, 0.1), -20 * log(2) - 1.25, -4 * eps)
%!assert (log_posterior([-1, 0, 1, 2], 3, 0, 0.5), [-Inf, 0, -Inf, -Inf])
%!error <log_posterior: s must be a variance> log_posterior(0.5, 1, 1, 0)
