function lab_try(site, f)
  % Report a function's values. Further parameters get stand-ins, in every order
  % that their names allow.
  global lab_muted lab_left lab_run
  if ~lab_run.complete && lab_run.solved && any(site == lab_run.passed)
    lab_left = -1;  % the ascent begins, so a short run has shown its experiment
  end
  if ~lab_room('function', site, Inf)
    return
  end
  [saved, lab_muted, lab_left] = deal({lab_muted, lab_left}, -1, 1e4);
  try
    if isa(f, 'inline')
      names = argnames(f)';
    elseif strncmp(func2str(f), '@', 1)
      names = regexp(strtok(func2str(f), ')'), '\w+', 'match');
    else
      names = lab_run.parameters.(func2str(f));
    end
    for order = orders_for(names(2:end))'
      others = num2cell(order(2:end));
      evalc('y = arrayfun(@(x) double(f(x, others{:})), lab_run.points);');
      fprintf('\x1dp%d %s,%s,%s\x1c', site, strjoin(names(2:end), ' '), ...
              sprintf('%.17g ', others{:}), sprintf('%.17g ', real(y)));
    end
  catch
    % It is some other function.
  end
  [lab_muted, lab_left] = saved{:};
end

function orders = orders_for(names)
  % One to a row, after a column that keeps it from being empty.
  global lab_run
  orders = perms(lab_run.stand_ins);
  orders = unique([zeros(rows(orders), 1), orders(:, 1:numel(names))], 'rows');
  for k = 1:numel(names)
    role = find(~cellfun(@isempty, regexpi(names{k}, lab_run.roles)), 1);
    if role
      orders = orders(orders(:, k + 1) == lab_run.stand_ins(role), :);
    end
  end
end
