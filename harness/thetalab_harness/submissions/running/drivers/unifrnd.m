function x = unifrnd(low, high, varargin)
  % As in the statistics package: the first two arguments are the ends.
  x = low + (high - low) .* rand(grader_size(low + high, varargin));
end
