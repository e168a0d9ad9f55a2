function z = randn(varargin)
  % By the inverse CDF, as in random_stream.py.
  z = sqrt(2) * erfinv(2 * rand(varargin{:}) - 1);
end
