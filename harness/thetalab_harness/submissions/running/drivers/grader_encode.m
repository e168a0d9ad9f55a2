function text = grader_encode(value, most)
  % A value as the JSON that messages.py reads. Of an array with more than `most`
  % numbers, only the first is sent.
  each = @(items) strjoin(cellfun(@(item) grader_encode(item, most), items(:)', ...
                                  'UniformOutput', false), ',');
  if ischar(value) && rows(value) <= 1
    text = sprintf('{"text":"%s"}', sprintf('%02x', double(value)));
  elseif isnumeric(value) || islogical(value)
    numbers = full(double(value(1:merge(numel(value) > most, 1, numel(value)))));
    text = sprintf('{"shape":"%s","real":"%s","imaginary":"%s"}', ...
                   sprintf('%d ', size(value)), sprintf('%.17g ', real(numbers)), ...
                   sprintf('%.17g ', imag(numbers(1:end * iscomplex(numbers)))));
  elseif numel(value) > most
    text = '{"other":"large value"}';
  elseif iscell(value)
    text = ['[', each(value), ']'];
  elseif is_function_handle(value)
    names = regexp(func2str(value), '^@\((.*?)\)', 'tokens', 'once');
    text = sprintf('{"function":"%s"}', strjoin(regexp([names{:}, ''], '\w+', 'match')));
  elseif isa(value, 'inline')
    text = sprintf('{"function":"%s"}', strjoin(argnames(value)'));
  elseif isstruct(value) && isscalar(value)
    text = ['{"keys":[', each(fieldnames(value)), '],"items":[', ...
            each(struct2cell(value)), ']}'];
  elseif isstruct(value)
    text = ['[', each(num2cell(value)), ']'];
  else
    text = sprintf('{"other":"%s"}', class(value));
  end
end
