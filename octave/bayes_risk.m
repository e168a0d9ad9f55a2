function risk = bayes_risk(N, s, mu, true_s, true_mu)
  % risk = bayes_risk(N, s, mu = 0, true_s = s, true_mu = mu)
  %
  % Is MAP closer to the truth than ML? The exact answer (exercise 3c).
  %
  % The coin is drawn from the prior (true_s, true_mu) and tossed N times. The
  % estimators assume the prior (s, mu), which by default is the true one.
  % The fields are mse_ml, mse_map, mse_lms, p_map_closer and p_ml_closer. What
  % the two probabilities leave over is ties.
  %
  % Example: bayes_risk(20, 0.1).p_map_closer is 0.4168.
  narginchk(2, 5);
  if nargin < 3
    mu = 0;
  end
  if nargin < 4
    true_s = s;
  end
  if nargin < 5
    true_mu = mu;
  end
  check_single('bayes_risk', {'N', 's', 'mu', 'true_s', 'true_mu'}, ...
               N, s, mu, true_s, true_mu);
  N = check_whole('bayes_risk', 'N', N, 1, 1e4);
  [s, mu] = check_prior('bayes_risk', s, mu, '');
  [true_s, true_mu] = check_prior('bayes_risk', true_s, true_mu, 'true_');

  % A row for each outcome of the tosses.
  N1 = (0:N)';
  N0 = N - N1;
  ml = N1 / N;
  map = posterior_mode(N0, N1, s, mu);
  lms = theta_lms(N0, N1, s, mu);

  % The joint law of the outcome and the true theta, as weights that sum to 1.
  [N0, N1, true_s, true_mu] = broadcast('bayes_risk', N0, N1, true_s, true_mu);
  [mode, offset, weight] = posterior_nodes(N0, N1, true_s, true_mu, Inf);
  log_peak = log_posterior(mode, N0, N1, true_s, true_mu);
  log_peak = log_peak - gammaln(N0 + 1) - gammaln(N1 + 1);
  peak = exp(log_peak - max(log_peak));
  peak = peak / sum(sum(peak .* weight));
  joint = peak .* weight;

  mse = @(estimate) sum(sum(joint .* (estimate - mode - offset).^2));

  % The lower of two estimates is the closer when theta is below their midpoint.
  [~, ~, weight] = posterior_nodes(N0, N1, true_s, true_mu, (ml + map) / 2);
  below = sum(peak .* weight, 2);
  above = max(sum(joint, 2) - below, 0);

  pull = side_of_map(N0, N1, s, mu);
  p_map_closer = min(sum(below .* (pull < 0) + above .* (pull > 0)), 1);
  p_ml_closer = min(sum(above .* (pull < 0) + below .* (pull > 0)), 1);
  risk = struct('mse_ml', mse(ml), 'mse_map', mse(map), 'mse_lms', mse(lms), ...
                'p_map_closer', p_map_closer, 'p_ml_closer', p_ml_closer);
end

function side = side_of_map(N0, N1, s, mu)
  % -1 where MAP is below ML, 1 where it is above, and 0 for a tie.

  % The prior pulls MAP from ML towards mu, unless it is flat or too weak to move
  % it off an end point. Their rounded difference could not tell.
  stuck = (N1 == 0 & mu <= s * N0) | (N0 == 0 & 1 - mu <= s * N1);
  side = sign(mu - N1 ./ (N0 + N1)) .* (~stuck & s < Inf);
end

%!test
%! risk = cell2mat(struct2cell(bayes_risk(20, 0.1)))';
%! assert (risk, [0.007635442159788594, 0.007008888232758386, 0.00625816383978238, ...
%!                0.4167742262307227, 0.46377246756304585], -1e-9);
%!assert (bayes_risk(20, 0.1, 0, 0.01, 0.5).mse_map, 0.012427372402267694, -1e-9)
%!assert (bayes_risk(4, Inf).p_ml_closer, 0)
%!error <bayes_risk: true_mu must be from 0 to 1> bayes_risk(20, 1, 0, 1, 2)
