function theta = theta_map(N0, N1, s, mu)
  % theta = theta_map(N0, N1, s, mu = 0)
  %
  % The maximum a posteriori estimate (exercise 2).
  %
  % The prior is a Gaussian of variance s around mu, cut to [0, 1]; s = Inf makes
  % it uniform. This is the middle one of map_roots, found faster and to full
  % accuracy. Arrays broadcast.
  %
  % Example: theta_map(14, 6, 0.1) is 0.2729.
  narginchk(3, 4);
  if nargin < 4
    mu = 0;
  end
  [N0, N1, s, mu] = check_model('theta_map', N0, N1, s, mu);
  theta = in_blocks(@posterior_mode, 8192, N0, N1, s, mu);
end

%!assert (theta_map(14, 6, 0.1), 0.2729213817184037, -4 * eps)
%!assert (theta_map(20, 0, 0.01, 0.5), 0.2376524617020201, -4 * eps)
%!assert (theta_map([0, 20], [20, 0], 0.05), [1, 0])
%!assert (theta_map([14, 0], [6, 0], Inf), [0.3, NaN])
%!error <theta_map: mu must be from 0 to 1, not 2> theta_map(1, 1, 1, 2)
