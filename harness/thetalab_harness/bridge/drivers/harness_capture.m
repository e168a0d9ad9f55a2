function harness_capture(file, count, names)
  % Append the caller's arguments to a file, for toolbox/octave_capture.py to read.
  % There are count of them, and names are those in the caller's header.
  persistent files calls previous kinds visits
  k = find(strcmp(file, files));
  if isempty(k)
    k = numel(files) + 1;
    [files{k}, calls(k), previous{k}, kinds{k}, visits(k)] = deal(file, 0, 0, [], 0);
  end
  visits(k) = visits(k) + 1;
  if visits(k) > 2000 && mod(visits(k), 101) ~= 0
    return  % looking at every call would make a simulation far slower
  end

  values = {};
  for name = names(1:min(count, end))
    if strcmp(name{1}, '~')
      values{end + 1} = [];
    elseif strcmp(name{1}, 'varargin')
      values = [values, evalin('caller', 'varargin')];
    else
      values{end + 1} = evalin('caller', name{1});
    end
  end

  % Keep the first calls, ever fewer of the rest, and each new kind of call.
  if isequal(values, previous{k})
    return
  end
  [previous{k}, calls(k)] = deal(values, calls(k) + 1);
  lengths = cellfun('numel', values);
  digits = 1 + min(lengths, 2) + 3 * cellfun('isclass', values, 'char');
  kind = sum(digits .* 7.^(1:numel(values)));
  is_due = calls(k) <= 300 || mod(calls(k), 2^floor(log2(calls(k) / 30))) == 0;
  if (is_due || ~any(kinds{k} == kind)) && sum(lengths) <= 1e6
    kinds{k} = unique([kinds{k}, kind]);
    packed = harness_pack({values}, 1e6);
    parts = {double(packed.text), packed.nodes', packed.sizes, packed.numbers, ...
             packed.imaginary};
    parts = cellfun(@(part) [numel(part); part(:)], parts, 'UniformOutput', false);
    stream = fopen(file, 'a');
    fwrite(stream, vertcat(parts{:}), 'double');
    builtin('fclose', stream);
  end
end
