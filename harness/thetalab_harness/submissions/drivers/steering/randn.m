function z = randn(varargin)
  % In some runs half the Gaussians lie far out, where a right draw rejects them.
  global lab_run
  z = builtin('randn', varargin{:});
  if strcmp(lab_run.kind, 'far')
    z(abs(z) > 0.67) = z(abs(z) > 0.67) * 30;
  end
end
