function u = rand(varargin)
  % In some runs every uniform is next to 0, or next to 1.
  global lab_run
  u = builtin('rand', varargin{:});
  if any(strcmp(lab_run.kind, {'low', 'high'}))
    u(:) = merge(strcmp(lab_run.kind, 'low'), 1e-9, 1 - 1e-9);
  end
end
