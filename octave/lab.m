% The lab: estimate a coin's bias by ML, by MAP and by gradient ascent.
%
% Change the parameters below, then run: octave lab.m

seed = 42;
N = 20;
s = 0.1;
mu = 0;
x0 = 0.5;
gamma = 0.02 / N;
n = 1000;

% seed picks the experiment, and N is its number of trials. The prior is a Gaussian
% of variance s around mu, cut to [0, 1]. The ascent takes n steps of size gamma
% from x0.

% The functions that we call are in the same folder as this script.
addpath(fileparts(mfilename('fullpath')));

% Exercise 3a: draw a coin from the prior, toss it, and count the zeros and ones.
experiment = simulate(seed, N, s, mu);
theta_true = experiment.theta_true;
N0 = experiment.N0;
N1 = experiment.N1;
fprintf('Seed %.0f: %.0f trials\n', seed, N);
fprintf('theta_true   = %.6f\n', theta_true);
fprintf('N0           = %d\n', N0);
fprintf('N1           = %d\n', N1);

% The likelihood is highest at the share of ones.
theta_ML = theta_ml(N0, N1);
fprintf('theta_ML     = %.6f\n', theta_ML);

% Exercise 3b: f'(theta) = 0 leads to a cubic, which map_roots hands to roots.
% One root is <= 0 and one is >= 1, so the MAP is the middle one. Rounding may
% leave it a hair outside [0, 1].
cubic_roots = map_roots(N0, N1, s, mu);
theta_MAP = min(max(cubic_roots(2), 0), 1);
fprintf('cubic_roots  = %.6g, %.6g, %.6g\n', cubic_roots);
fprintf('theta_MAP    = %.6f\n', theta_MAP);

% Exercise 4a: the log posterior and its gradient, as functions of x alone.
f = @(x) N1 * log(x) + N0 * log(1 - x) - (x - mu)^2 / (2 * s);
f1 = @(x) N1 / x - N0 / (1 - x) - (x - mu) / s;

% Exercise 4b: climb f.
theta_ascent = mygradientascent(f, f1, x0, gamma, n);

% Exercise 4c: the last iterate is an estimate only if it has reached the MAP.
close_enough = 1e-6;  % the last digit that we print
gamma_limit = max_stable_step(N0, N1, s, mu);
if abs(theta_ascent - theta_MAP) < close_enough
  fprintf('theta_ascent = %.6f\n', abs(theta_ascent));
  disp('The ascent reached theta_MAP.');
else
  disp('The ascent did not reach theta_MAP.');
  if gamma_limit == 0
    disp('The maximum is an end point, where the slope of f is not zero.');
    disp('So no step size stops there: the ascent goes on and leaves [0, 1].');
  elseif gamma >= gamma_limit
    disp('Its steps are too long, so it overshoots the maximum.');
    fprintf('Take gamma below %.3g.\n', gamma_limit);
  elseif ~(0 < theta_ascent && theta_ascent < 1)
    disp('It left [0, 1], and outside it f1 does not lead to the maximum.');
    disp('Take a smaller gamma, or an x0 nearer to theta_MAP.');
  else
    disp('It had not settled after n steps.');
    fprintf('Take a larger n, or a gamma nearer to %.3g.\n', gamma_limit / 2);
  end
end
