function clear(varargin)
  % As Octave's own, but `clear all` spares the functions: reloading them is slow.
  if any(ismember(varargin, {'all', '-all', '-a', 'global', '-global', '-g'}))
    varargin = {};
  end
  quoted = strcat(',"', varargin, '"');
  evalin('caller', ['builtin("clear"', quoted{:}, ');']);
end
