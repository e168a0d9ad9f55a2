function thetalab_record(names, values, failure)
  % Print one record: the variables, then how the run ended. records.py reads it.
  numeric = cellfun('isnumeric', values) | cellfun('islogical', values);
  single_number = numeric & cellfun('numel', values) == 1;
  fprintf('%c', 30);
  for k = find(single_number)
    number = full(double(values{k}));
    fprintf('%s=%.17g%+.17gj ', names{k}, real(number), imag(number));
  end
  for k = find(~single_number)
    if numeric(k)
      fprintf('%s=%d_numbers ', names{k}, numel(values{k}));
    else
      fprintf('%s=a_%s ', names{k}, class(values{k}));
    end
  end
  if ~isempty(failure)
    places = [{failure.stack.file}; {failure.stack.line}];
    fprintf('\x1f%s\x1f%s\x1f%s', failure.identifier, sprintf('%s:%d ', places{:}), ...
            failure.message);
  end
  fprintf('%c', 30);
  fflush(stdout);
end
