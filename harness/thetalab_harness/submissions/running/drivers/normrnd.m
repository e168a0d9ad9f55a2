function x = normrnd(centre, sigma, varargin)
  % As in the statistics package: sigma is a standard deviation.
  x = centre + sigma .* randn(grader_size(centre + sigma, varargin));
end
