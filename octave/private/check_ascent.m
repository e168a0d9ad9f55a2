function [x0, gamma, n] = check_ascent(caller, f1, x0, gamma, n)
  % The arguments of an ascent, with one start in x0 for each run.
  if ~is_function_handle(f1) && ~isa(f1, 'inline')
    error('thetalab:type', '%s: f1 must be a function', caller);
  end
  x0 = as_doubles(caller, 'x0', x0);
  gamma = as_doubles(caller, 'gamma', gamma);
  ok = gamma >= 0 & gamma < Inf;
  require(caller, 'gamma', gamma, ok, 'finite and at least 0');
  check_single(caller, {'n'}, n);
  n = check_whole(caller, 'n', n, 0, 1e8);
  [x0, ~] = broadcast(caller, x0, gamma);
end
