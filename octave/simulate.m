function experiment = simulate(seed, N, s, mu)
  % experiment = simulate(seed, N, s, mu = 0)
  %
  % Draw a coin from the prior and toss it N times (exercise 3a).
  %
  % The fields are theta_true, N0 and N1. A seed gives the same experiment in Octave
  % and in Python. The caller's random numbers are left as they were.
  %
  % Example: simulate(42, 20, 0.1).N1 is 10.
  narginchk(3, 4);
  if nargin < 4
    mu = 0;
  end
  check_single('simulate', {'seed', 'N', 's', 'mu'}, seed, N, s, mu);
  seed = check_whole('simulate', 'seed', seed, 0, 2^32 - 1);
  N = check_whole('simulate', 'N', N, 0, 1e7);
  [s, mu] = check_prior('simulate', s, mu, '');

  % Octave has one generator for everybody, so we put its state back on leaving.
  state = rand('twister');
  restore = onCleanup(@() rand('twister', state));
  rand('twister', seed);

  theta_true = prior_quantile(rand(), s, mu);
  N1 = nnz(rand(1, N) < theta_true);
  experiment = struct('theta_true', theta_true, 'N0', N - N1, 'N1', N1);
end

function theta = prior_quantile(u, s, mu)
  % The theta that has a share u of the prior below it.
  if s == Inf
    theta = u;
    return
  end

  % In the unit z = (theta - mu) / scale, the prior's CDF is erf(z), rescaled.
  scale = sqrt(2 * s);
  low = -mu / scale;
  high = (1 - mu) / scale;
  level = (1 - u) * erf(low) + u * erf(high);
  if abs(level) < 0.5
    z = erfinv(level);
  else
    % In a tail, work with 1 - |level|, which keeps its digits.
    side = sign(level);
    tail = (1 - u) * erfc(side * low) + u * erfc(side * high);
    z = erfcinv(tail);
    % Octave's erfcinv is off by 1e-9 here; one Newton step mends that.
    z = side * (z + (erfc(z) - tail) * sqrt(pi) / 2 * exp(z^2));
  end
  theta = min(max(mu + scale * z, 0), 1);
end

%!assert (simulate(42, 20, 0.1),
%!        struct('theta_true', 0.2885166155764048, 'N0', 10, 'N1', 10), 1e-12)
%!assert (simulate(0, 20, 0.1, 0).N1, 7)
%!test
%! before = rand('twister');
%! simulate(1, 20, 0.1);
%! assert (rand('twister'), before);
%!error <simulate: seed must be a whole number from 0 to 4294967295> simulate(2^32, 1, 1)
