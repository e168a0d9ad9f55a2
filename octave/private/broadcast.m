function varargout = broadcast(caller, varargin)
  % Stretch the arrays to one size.
  varargout = varargin;
  if size_equal(varargin{:})
    return
  end
  common = 1;
  try
    for k = 1:numel(varargin)
      common = common .* ones(size(varargin{k}));
    end
  catch
    error('thetalab:size', '%s: the arguments'' sizes do not match', caller);
  end
  for k = 1:numel(varargin)
    varargout{k} = varargin{k} .* common;
  end
end
