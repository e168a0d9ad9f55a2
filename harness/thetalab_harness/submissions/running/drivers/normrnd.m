function x = normrnd(mu, sigma, varargin)
  % As in the statistics package: sigma is a standard deviation.
  x = mu + sigma .* randn(grader_size(mu + sigma, varargin));
end
