function r = map_roots(N0, N1, s, mu)
  % r = map_roots(N0, N1, s, mu = 0)
  %
  % The three roots of the MAP's cubic, ascending (exercise 3b).
  %
  % theta^3 - (1 + mu) theta^2 + (mu - s N) theta + s N1, with N = N0 + N1,
  % is >= 0 at 0 and <= 0 at 1. So its roots are real, and the middle one is the MAP.
  %
  % Example: map_roots(14, 6, 0.1) is [-1.1631; 0.2729; 1.8902].
  narginchk(3, 4);
  if nargin < 4
    mu = 0;
  end
  check_single('map_roots', {'N0', 'N1', 's', 'mu'}, N0, N1, s, mu);
  [N0, N1, s, mu] = check_model('map_roots', N0, N1, s, mu);
  N = N0 + N1;
  if N == 0
    r = [0; mu; 1];
  elseif s == Inf
    % As the prior flattens, the outer roots run off to infinity.
    r = [-Inf; N1 / N; Inf];
  else
    % Rounding can split a double root into a complex pair.
    cubic = [1, -(1 + mu), mu - s * N, s * N1];
    r = sort(real(roots(cubic)));
  end
end

%!assert (map_roots(0, 5, 0.1), [-sqrt(0.5); sqrt(0.5); 1], 1e-14)
%!assert (map_roots(0, 20, 0.05), [-1; 1; 1], 1e-7)
%!assert (map_roots(14, 6, Inf), [-Inf; 0.3; Inf])
%!error <map_roots: N0 must be a single number> map_roots([1, 2], 1, 1)
