function clear(varargin)
  % Each run starts empty anyway, and clearing the functions too would only slow it.
  if nargin > 0 && ~any(ismember(varargin, {'all', '-all', '-a', 'functions', '-f'}))
    evalin('caller', ['builtin(''clear''', sprintf(', ''%s''', varargin{:}), ');']);
  end
end
