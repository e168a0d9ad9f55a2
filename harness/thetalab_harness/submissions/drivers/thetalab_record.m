function thetalab_record(names, values, failure)
  % Print one record: the variables, then how the run ended. records.py reads it.
  fprintf('%c', 30);
  for k = 1:numel(names)
    value = values{k};
    if ~isnumeric(value) && ~islogical(value)
      fprintf('%s=a_%s ', names{k}, class(value));
    elseif isscalar(value)
      fprintf('%s=%.17g%+.17gj ', names{k}, real(double(value)), imag(double(value)));
    else
      fprintf('%s=%d_numbers ', names{k}, numel(value));
    end
  end
  if ~isempty(failure)
    fprintf('\x1f%s', harness_describe(failure));
  end
  fprintf('%c', 30);
  fflush(stdout);
end
