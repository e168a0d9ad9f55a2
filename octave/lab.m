% The lab: estimate a coin's bias by ML, by MAP and by gradient ascent.
%
% Keep mygradientascent.m beside this file, and run: octave lab.m

addpath(fileparts(mfilename('fullpath')));

% The parameters are yours to change.
seed = 42;  % picks the experiment
N = 20;  % the number of trials
s = 0.1;  % the prior's variance; Inf makes it uniform
mu = 0;  % the prior's centre
repeats = min(1000, ceil(1e6 / N));  % experiments for 3c; fewer if each is long
x0 = 0.5;  % the ascent's start
gamma = 0.02 / N;  % its step size
n = 1000;  % its number of steps

rand('twister', seed);
fprintf('Seed %.0f: %.0f trial%s\n', seed, N, repmat('s', 1, N > 1));

% Exercise 3a: draw theta_true from the prior, a Gaussian cut to [0, 1]. Its CDF is
% erf, rescaled, so erfinv turns a uniform number u into a draw.
scale = sqrt(2 * min(s, 1e30));  % 1e30 is as flat as Inf
low = erf((0 - mu) / scale);
high = erf((1 - mu) / scale);
draw = @(u) mu + scale * erfinv((1 - u) * low + u * high);
theta_true = draw(rand());
fprintf('theta_true   = %.6f\n', theta_true);

% Toss the coin N times, and count the zeros and the ones.
tosses = rand(1, N) < theta_true;
N1 = nnz(tosses);
N0 = N - N1;
fprintf('N0           = %d\n', N0);
fprintf('N1           = %d\n', N1);

% The likelihood is highest at the share of ones.
theta_ML = N1 / N;
fprintf('theta_ML     = %.6f\n', theta_ML);

% Exercise 3b: f'(theta) = 0 leads to a cubic. As the prior flattens, two of its
% roots run off to infinity.
if s < Inf
  solve = @(N1) sort(real(roots([1, -(1 + mu), mu - s * N, s * N1])));
else
  solve = @(N1) [-Inf; N1 / N; Inf];
end
cubic_roots = solve(N1);
fprintf('cubic_roots  = %.6g, %.6g, %.6g\n', cubic_roots);

% One root is <= 0 and one is >= 1, so the MAP is the middle one. Rounding may
% leave it a hair outside [0, 1].
theta_MAP = min(max(cubic_roots(2), 0), 1);
fprintf('theta_MAP    = %.6f\n', theta_MAP);

% Exercise 3c: repeat the experiment, and average each estimate's squared error.
mse_ML = 0;
mse_MAP = 0;
for experiment = 1:repeats
  theta = draw(rand());
  heads = nnz(rand(1, N) < theta);
  r = solve(heads);
  mse_ML = mse_ML + (heads / N - theta)^2 / repeats;
  mse_MAP = mse_MAP + (r(2) - theta)^2 / repeats;
end
fprintf('repeats      = %.0f\n', repeats);
fprintf('mse_ML       = %.4g\n', mse_ML);
fprintf('mse_MAP      = %.4g\n', mse_MAP);

% Exercise 4a: the log posterior and its gradient, as functions of x alone.
f = @(x) N1 * log(x) + N0 * log(1 - x) - (x - mu).^2 / (2 * s);
f1 = @(x) N1 ./ x - N0 ./ (1 - x) - (x - mu) / s;

% Exercise 4b: climb f.
theta_ascent = mygradientascent(f, f1, x0, gamma, n);

% Exercise 4c: the ascent can settle only if gamma is below 2 / |f''| at the MAP,
% and never on an end point where f slopes. The 1e-300 turns 0 / 0 into 0.
curvature = @(x) N1 / (x^2 + 1e-300) + N0 / ((1 - x)^2 + 1e-300) + 1 / s;
gamma_limit = 2 / curvature(theta_MAP);
if (N1 == 0 && mu < s * N) || (N0 == 0 && 1 - mu < s * N)
  gamma_limit = 0;
end

% From x0_safe, steps of gamma_safe never overshoot. The curvature is at least
% N + 1 / s, which says how many of them are enough.
close_enough = 1e-6;  % the last digit that we print
x0_safe = 0.5;
gamma_safe = 1 / (curvature(x0_safe) + curvature(theta_MAP));
n_safe = ceil(-log(close_enough) / (gamma_safe * (N + 1 / s)));

% The last iterate is an estimate only if it has reached the MAP.
if abs(theta_ascent - theta_MAP) < close_enough
  fprintf('theta_ascent = %.6f\n', abs(theta_ascent));
  disp('The ascent reached theta_MAP.');
elseif gamma_limit == 0
  disp('The ascent did not reach theta_MAP.');
  disp('The maximum is an end point, where the slope of f is not zero.');
  disp('So no step size stops there: the ascent goes on and leaves [0, 1].');
else
  disp('The ascent did not reach theta_MAP.');
  if gamma >= gamma_limit
    fprintf('Its steps are too long: the limit is %.3g.\n', gamma_limit);
  elseif 0 < theta_ascent && theta_ascent < 1
    disp('It had not settled after n steps.');
  else
    disp('It left [0, 1], and outside it f1 does not lead to the maximum.');
  end
  fprintf('Take x0 = %g, gamma = %.3g and n = %.0f.\n', x0_safe, gamma_safe, n_safe);
end
