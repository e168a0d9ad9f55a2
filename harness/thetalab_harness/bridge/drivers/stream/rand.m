function u = rand(varargin)
  % The shared stream's uniforms, row by row as NumPy lays them out. Seeds are ignored.
  u = 0;
  if nargin > 0 && ischar(varargin{1}) && ~any(strcmp(varargin{1}, {'double', 'single'}))
    return
  end
  shape = size(zeros(varargin{:}));
  u = permute(builtin('rand', shape(end:-1:1)), numel(shape):-1:1);
end
