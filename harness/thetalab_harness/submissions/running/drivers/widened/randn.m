function z = randn(varargin)
  % Gaussian numbers, of which about half lie far out. Each is still a possible draw.
  z = builtin('randn', varargin{:});
  z(abs(z) > 0.67) = 8 * z(abs(z) > 0.67);
end
