function packed = harness_pack(level, most_elements)
  % Lay values out flat for packing.py: themselves, then their parts, and so on.
  [nodes, classes, fields] = deal({});
  while ~isempty(level)
    kinds = each(@class, level);
    large = cellfun('prodofsize', level) > most_elements;
    kinds(large) = {'large value'};
    plain = cellfun('isnumeric', level) | cellfun('isreal', level);
    records = strcmp(kinds, 'struct');
    lists = records | strcmp(kinds, 'cell');
    level(large | ~(plain | lists)) = {[]};
    names = cell(size(level));
    names(records) = each(@fieldnames, level(records));
    nodes = [nodes, level];
    classes = [classes, kinds];
    fields = [fields, names];
    level(records) = each(@struct2cell, level(records));
    level = each(@(list) list(:), level(lists));
    level = vertcat({}, level{:})';
  end

  % oct2py garbles empty arrays, so there is one more number at the end.
  arrays = nodes(~(strcmp(classes, 'cell') | strcmp(classes, 'struct')));
  wide = cellfun('isclass', arrays, 'int64') | cellfun('isclass', arrays, 'uint64');
  arrays(wide) = each(@halves, arrays(wide));
  numbers = each(@(array) full(double(array(:))), arrays);
  numbers = vertcat(numbers{:}, 0);
  sizes = each(@size, nodes);
  names = vertcat({}, fields{:});
  text = [sprintf('%s\n', classes{:}), char(31), sprintf('%s\n', names{:})];
  table = [cellfun('ndims', nodes); cellfun('numel', fields); cellfun(@iscomplex, nodes)
           cellfun(@issparse, nodes)];
  packed = struct('text', uint8(text), 'nodes', table', 'sizes', [sizes{:}], ...
                  'numbers', real(numbers), 'imaginary', 0);
  if any(table(3, :)) || any(wide)
    packed.imaginary = imag(numbers);
  end
end

function pairs = halves(array)
  % A double cannot hold 64 bits, so a complex number holds 32 in each part.
  parts = double(typecast(array(:), 'uint32'));
  pairs = complex(parts(1:2:end), parts(2:2:end));
end

function results = each(action, list)
  results = cellfun(action, list, 'UniformOutput', false);
end
