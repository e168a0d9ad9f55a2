function thetalab_variables = thetalab_script(thetalab_file)
  % Run a script in an empty workspace, and give the numbers that it leaves there.
  source(thetalab_file);
  thetalab_variables = struct('thetalab_script', 1);
  for thetalab_name = who()'
    thetalab_value = eval(thetalab_name{1});
    if is_function_handle(thetalab_value) && any(strcmp(thetalab_name, {'f', 'f1'}))
      thetalab_value = arrayfun(thetalab_value, [0.25; 0.625]);  % lab.py's F_POINTS
    end
    if isnumeric(thetalab_value) && numel(thetalab_value) <= 1000
      thetalab_variables.(thetalab_name{1}) = thetalab_value;
    end
  end
end
