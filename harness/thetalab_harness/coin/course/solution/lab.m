% Exercises 3 and 4. Keep the names that are given here.

N = 20;  % the number of trials
s = 0.1;  % the prior's variance
mu = 0;  % the prior's centre
repeats = 1000;  % the number of experiments in exercise 3c

% Exercise 3a: draw the true bias from the prior.
% BEGIN SOLUTION
low = erf((0 - mu) / sqrt(2 * s));
high = erf((1 - mu) / sqrt(2 * s));
draw = @(count) mu + sqrt(2 * s) * erfinv(low + (high - low) * rand(1, count));
theta_true = draw(1);
% END SOLUTION

% Toss that coin N times, and count the ones and the zeros.
% BEGIN SOLUTION
N1 = nnz(rand(1, N) < theta_true);
N0 = N - N1;
% END SOLUTION

% Compute the ML estimate.
% BEGIN SOLUTION
theta_ML = N1 / (N0 + N1);
% END SOLUTION

% Exercise 3b: compute the MAP estimate.
% BEGIN SOLUTION
estimate = @(n0, n1) median(real(roots([1, -(1 + mu), mu - s * (n0 + n1), s * n1])));
theta_MAP = estimate(N0, N1);
% END SOLUTION

fprintf('theta_true = %g, theta_ML = %g, theta_MAP = %g\n', ...
        theta_true, theta_ML, theta_MAP);

% Exercise 4a: define f and its derivative as functions of one number.
% BEGIN SOLUTION
f = @(x) N1 * log(x) + N0 * log(1 - x) - (x - mu).^2 / (2 * s);
f1 = @(x) N1 ./ x - N0 ./ (1 - x) - (x - mu) / s;
% END SOLUTION

% Exercise 3c: repeat the experiment, and find each estimate's mean squared error.
% BEGIN SOLUTION
biases = draw(repeats);
counts = sum(rand(N, repeats) < biases);
estimates = arrayfun(estimate, N:-1:0, 0:N);
mse_ML = mean((counts / N - biases).^2);
mse_MAP = mean((estimates(counts + 1) - biases).^2);
% END SOLUTION

fprintf('mse_ML = %g, mse_MAP = %g\n', mse_ML, mse_MAP);

% Below this line, try other values of s for exercise 3c, and try your ascent on f for
% exercise 4c.
