function value = grader_note(spot, value)
  % Send the value at a spot, after replacing it if the job sets it. With no value, the
  % spot's statement has failed.
  global grader_wanted grader_left grader_settings grader_most grader_functions
  if ~isempty(grader_settings{spot})
    if nargin < 2
      value = 0;
    end
    value = in_form_of(value, grader_settings{spot}{1});
  elseif nargin < 2
    fprintf(stderr, '%cfailed %d %d 0\n', 29, spot, grader_left);
    mark_as_seen(spot);
    return
  end
  if isscalar(value) && isreal(value) && ~ischar(value)
    fprintf(stderr, '%cvalue %d %d %.17g\n', 29, spot, grader_left, value);
  else
    fprintf(stderr, '%cvalue %d %d %s\n', 29, spot, grader_left, ...
            grader_encode(value, grader_most));
    if is_function_handle(value) || isa(value, 'inline')
      grader_functions{spot} = value;
    end
  end
  mark_as_seen(spot);
end

function mark_as_seen(spot)
  global grader_wanted grader_left
  grader_wanted(spot) *= grader_wanted(spot) == 2;
  if ~any(grader_wanted == 1)
    grader_left = -1;
  end
end

function new = in_form_of(old, new)
  % Code may depend on a vector being a row, or on one value for each experiment.
  if isnumeric(old) && isnumeric(new) && numel(old) > 1
    if isscalar(new)
      new = repmat(new, size(old));
    elseif isvector(new) && isvector(old) && isrow(new) ~= isrow(old)
      new = new.';
    end
  end
end
