function f1 = log_posterior_gradient(theta, N0, N1, s, mu)
  % f1 = log_posterior_gradient(theta, N0, N1, s, mu = 0)
  %
  % The slope of the log posterior (exercise 2b).
  %
  % f1 = N1 / theta - N0 / (1 - theta) - (theta - mu) / s,
  % outside [0, 1] too, where an ascent may stray. Arrays broadcast.
  %
  % Example: log_posterior_gradient(0.5, 14, 6, 0.1) is -21.
  narginchk(4, 5);
  if nargin < 5
    mu = 0;
  end
  theta = as_doubles('log_posterior_gradient', 'theta', theta);
  [N0, N1, s, mu] = check_model('log_posterior_gradient', N0, N1, s, mu);
  [theta, N0, N1, s, mu] = broadcast('log_posterior_gradient', theta, N0, N1, s, mu);

  % A zero count adds nothing, even at 0 / 0.
  from_ones = merge(N1 == 0, 0, N1 ./ theta);
  from_zeros = merge(N0 == 0, 0, N0 ./ (1 - theta));
  f1 = from_ones - from_zeros - (theta - mu) ./ s;
end

%!assert (log_posterior_gradient(0.5, 14, 6, 0.1), -21)
%!assert (log_posterior_gradient([0, -1], 20, 0, 0.1), [-20, 0])
%!error <theta must be real and numeric, not complex> log_posterior_gradient(1i, 1, 1, 1)
