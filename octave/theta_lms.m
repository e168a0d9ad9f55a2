function theta = theta_lms(N0, N1, s, mu)
  % theta = theta_lms(N0, N1, s, mu = 0)
  %
  % The least mean squares estimate, which is the posterior's mean.
  %
  % The prior is that of theta_map. Arrays broadcast.
  %
  % Example: theta_lms(14, 6, 0.1) is 0.2906.
  narginchk(3, 4);
  if nargin < 4
    mu = 0;
  end
  [N0, N1, s, mu] = check_model('theta_lms', N0, N1, s, mu);
  theta = in_blocks(@posterior_mean, 256, N0, N1, s, mu);
end

function theta = posterior_mean(N0, N1, s, mu)
  [mode, offset, weight] = posterior_nodes(N0(:), N1(:), s(:), mu(:), Inf);
  theta = mode + sum(weight .* offset, 2) ./ sum(weight, 2);
end

%!assert (theta_lms(14, 6, 0.1), 0.29060069418375084, -1e-12)
%!assert (theta_lms(7e11, 3e11, 1e-12), 0.25237988382324206, -1e-12)
%!assert (theta_lms([0, 14], [0, 6], Inf), [1 / 2, 7 / 22], -1e-12)
%!error <theta_lms: N0 must be a whole number> theta_lms(0.5, 1, 1)
