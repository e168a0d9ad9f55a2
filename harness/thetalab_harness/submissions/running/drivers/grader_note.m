function value = grader_note(spot, value)
  % Send the value at a spot, after replacing it if the job sets it. With no value, the
  % spot's statement has failed. Each message is written at once, which is far quicker.
  global grader_wanted grader_left grader_settings grader_most grader_functions
  kind = 'value';
  if nargin < 2
    value = 0;
    kind = merge(isempty(grader_settings{spot}), 'failed', kind);
  end
  if ~isempty(grader_settings{spot})
    if isscalar(value)
      value = grader_settings{spot}{1};
    else
      value = in_form_of(value, grader_settings{spot}{1});
    end
  end
  if isscalar(value) && isreal(value) && ~ischar(value)
    fputs(stderr, sprintf('%c%s %d %d %.17g\n', 29, kind, spot, grader_left, value));
  else
    text = grader_encode(value, grader_most);
    fputs(stderr, sprintf('%c%s %d %d %s\n', 29, kind, spot, grader_left, text));
    if is_function_handle(value) || isa(value, 'inline')
      grader_functions{spot} = value;
    end
  end
  if grader_wanted(spot) ~= 2
    grader_wanted(spot) = 0;
    if ~any(grader_wanted == 1)
      grader_left = -1;
    end
  end
  if kind(1) == 'f'
    error('grader:failed', 'The variable keeps what it had.');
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
