function k = randi(ends, varargin)
  if isscalar(ends)
    ends = [1, ends];
  end
  sizes = varargin(~cellfun('isclass', varargin, 'char'));
  k = ends(1) + floor((ends(2) - ends(1) + 1) * rand(sizes{:}));
end
