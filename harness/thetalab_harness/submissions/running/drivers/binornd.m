function x = binornd(n, p, varargin)
  % As in the statistics package: the successes in n trials.
  shape = zeros(grader_size(n + p, varargin));
  x = arrayfun(@(trials, chance) sum(rand(1, trials) < chance), n + shape, p + shape);
end
