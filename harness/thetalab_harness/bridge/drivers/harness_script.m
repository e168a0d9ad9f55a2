function variables = harness_script(file, probes, largest)
  % Run a script, and give its variables. Each function in probes is tried at its points.
  variables = run_alone(file);
  for name = fieldnames(variables)'
    value = variables.(name{1});
    if strncmp(name{1}, 'harness_', 8)
      variables = rmfield(variables, name{1});
    elseif isfield(probes, name{1}) && is_function_handle(value)
      variables.(name{1}) = arrayfun(value, probes.(name{1}));
    elseif numel(value) > largest
      variables.(name{1}) = @() 'too large to cross';
    end
  end
end

function harness_variables = run_alone(harness_file)
  % The script runs among these variables, hence their long names.
  try
    source(harness_file);
  catch harness_failure
    if ~strcmp(harness_failure.identifier, 'harness:exit')
      rethrow(harness_failure);
    end
  end
  harness_variables = struct();
  for harness_name = who()'
    if ~strcmp(harness_name{1}, 'harness_variables')
      harness_variables.(harness_name{1}) = eval(harness_name{1});
    end
  end
end
