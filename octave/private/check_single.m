function check_single(caller, names, varargin)
  % Refuse an array where one number is needed.
  for k = find(cellfun('numel', varargin) ~= 1)
    as_doubles(caller, names{k}, varargin{k});  % text is refused as text
    error('thetalab:size', '%s: %s must be a single number, not an array', ...
          caller, names{k});
  end
end
