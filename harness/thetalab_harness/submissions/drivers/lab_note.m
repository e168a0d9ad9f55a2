function lab_note(site, value, field)
  % Report a value. trace.py says what each event holds.
  if nargin == 1
    fprintf('\x1dv%d\x1c', site);
  elseif nargin == 2 && isscalar(value) && isreal(value)
    fprintf('\x1dv%d %.17g\x1c', site, value);
  elseif isnumeric(value) || islogical(value)
    if nargin < 3
      field = '-';
    end
    value = full(double(value));
    value(abs(imag(value)) > 1e-6) = NaN;
    numbers = real(value(:));
    ones_in_it = merge(all(numbers == 0 | numbers == 1), sum(numbers), -1);
    shown = lab_room('array', site, numel(numbers));
    fprintf('\x1da%d %s %d %d %d%s\x1c', site, field, numel(value), min(size(value)), ...
            ones_in_it, sprintf(' %.17g', numbers(1:shown)));
  elseif isstruct(value) && isscalar(value) && nargin < 3
    for name = fieldnames(value)'
      lab_note(site, value.(name{1}), name{1});
    end
  else
    fprintf('\x1dv%d\x1c', site);
    if is_function_handle(value) || isa(value, 'inline')
      lab_try(site, value);
    end
  end
end
