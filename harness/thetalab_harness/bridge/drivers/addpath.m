function addpath(folder, varargin)
  % lab.m adds its own folder. For a copy that is of no use, and it is slow.
  twin = regexp(folder, 'twin\d+/thetalab(?=[/.]*$)', 'match', 'once');
  if ~isempty(twin)
    builtin('addpath', twin);  % as a relative path, which can hold no colon
  end
end
