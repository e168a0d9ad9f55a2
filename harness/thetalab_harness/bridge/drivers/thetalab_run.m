function reply = thetalab_run(request)
  % Make a batch of calls. An error in one of them does not stop the rest.
  functions = cellfun(@str2func, strsplit(request.sources, "\n"), 'UniformOutput', false);
  pieces = mat2cell(request.numbers, 1, prod(request.shapes, 2));
  shapes = num2cell(request.shapes, 2)';
  values = cellfun(@reshape, pieces, shapes, 'UniformOutput', false);
  last = cumsum(request.counts);
  first = last - request.counts + 1;

  % oct2py hangs on a flood of output, so it goes to files that the harness watches.
  restore = {redirect(stdout, 'stdout'), redirect(stderr, 'stderr')};
  results = cell(size(last));
  for k = 1:numel(results)
    try
      results{k} = portable(functions{request.which(k)}(values{first(k):last(k)}));
    catch failure
      results{k} = struct('thetalab_error', describe(failure));
    end
    fputs(stdout, char(30));
    fflush(stdout);
  end
  clear('restore');
  reply = struct('results', {results});
end

function restore = redirect(stream, name)
  saved = fopen(name, 'a');
  file = fopen(name, 'a');
  fflush(stream);
  dup2(stream, saved);
  dup2(file, stream);
  fclose(file);
  restore = onCleanup(@() [dup2(saved, stream), fclose(saved)]);
end

function value = portable(value)
  % oct2py would hide a wrong type, so anything but real doubles goes with its name.
  if isstruct(value) && isscalar(value) && numfields(value) > 0
    fields = struct2cell(value);
    fine = cellfun('isclass', fields, 'double') & cellfun('isreal', fields);
    if ~all(fine & ~cellfun(@issparse, fields))
      value = structfun(@plain, value, 'UniformOutput', false);
    end
  else
    value = plain(value);
  end
end

function value = plain(value)
  kind = class(value);
  if iscomplex(value)
    kind = 'complex';
    value = merge(abs(imag(value)) < 1e-6, real(value), NaN);
  elseif issparse(value)
    kind = 'sparse';
  elseif ~isnumeric(value) && ~islogical(value)
    value = NaN;
  end
  if ~strcmp(kind, 'double')
    value = struct('odd_type', kind, 'doubles', full(double(value)));
  end
end

function bytes = describe(failure)
  % As bytes, because oct2py cuts text short at the first accent.
  places = [{failure.stack.file}; {failure.stack.line}];
  stack = sprintf('%s:%d ', places{:});
  bytes = uint8([failure.identifier, "\n\n", stack, "\n\n", failure.message]);
end
