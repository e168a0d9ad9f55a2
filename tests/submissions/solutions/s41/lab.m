%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
%  Probability lab, problem  %
%%%%%%%%%%%%%%%%%%%%%%%%%%%%%%
clear all
prior_variance = 0.1;
number_of_tosses = 20;

% Rejection sampling: keep drawing until we land inside [0,1].
% randn has variance 1, so it has to be scaled by the square root.
true_theta = sqrt(prior_variance) * randn;
while true_theta < 0 || true_theta > 1
    true_theta = sqrt(prior_variance) * randn;
end

% A uniform is below theta with probability theta.
outcomes = rand(1, number_of_tosses) < true_theta;
heads = sum(outcomes);
tails = number_of_tosses - heads;
ml_estimate = heads / number_of_tosses;

% One root is <= 0, one is >= 1, and the one we want is in between.
cubic = [1/prior_variance, -1/prior_variance, -number_of_tosses, heads];
three_roots = sort(roots(cubic));
map_estimate = three_roots(2);
fprintf('The true parameter is %.4f\n', true_theta);
fprintf('The maximum likelihood estimate is %.4f\n', ml_estimate);
fprintf('The maximum a posteriori estimate is %.4f\n', map_estimate);

f  = @(x) heads*log(x) + tails*log(1-x) - x.^2/(2*prior_variance);
f1 = @(x) heads./x - tails./(1-x) - x/prior_variance;
fprintf('Gradient ascent ends at %.4f\n', mygradientascent(f, f1, 0.5, 0.001, 2000));
