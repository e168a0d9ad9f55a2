function gamma = max_stable_step(N0, N1, s, mu)
  % gamma = max_stable_step(N0, N1, s, mu = 0)
  %
  % The step above which the ascent cannot settle on the MAP (exercise 4c).
  %
  % Near the MAP, each step multiplies the error by 1 + gamma f'', so the limit is
  % 2 / |f''|. It is 0 where no step converges. Arrays broadcast.
  %
  % Example: max_stable_step(14, 6, 0.1) is 0.0171.
  narginchk(3, 4);
  if nargin < 4
    mu = 0;
  end
  [N0, N1, s, mu] = check_model('max_stable_step', N0, N1, s, mu);
  theta = posterior_mode(N0, N1, s, mu);

  % A zero count adds nothing, even at 0 / 0.
  from_ones = merge(N1 == 0, 0, N1 ./ theta.^2);
  from_zeros = merge(N0 == 0, 0, N0 ./ (1 - theta).^2);
  gamma = 2 ./ (from_ones + from_zeros + 1 ./ s);

  % The ascent walks past a maximum at an end point, unless f is level there.
  at_end = theta == 0 | theta == 1;
  sloping = log_posterior_gradient(theta, N0, N1, s, mu) ~= 0;
  gamma = merge(at_end & sloping, 0, gamma);
  gamma = merge(isnan(theta), NaN, gamma);
end

%!assert (max_stable_step(14, 6, 0.1), 0.017088927287478604, -1e-14)
%!assert (max_stable_step([20, 0], [0, 16], 1 / 16), [0, 1 / 16])
%!error <max_stable_step: s must be a variance> max_stable_step(1, 1, -1)
