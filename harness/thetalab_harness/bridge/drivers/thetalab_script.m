function thetalab_variables = thetalab_script(thetalab_file, thetalab_names)
  % Run a script in an empty workspace, and give those of the names that it sets.
  setappdata(0, 'thetalab_names', thetalab_names);  % the script may clear variables
  source(thetalab_file);
  thetalab_variables = struct();
  for thetalab_name = strsplit(getappdata(0, 'thetalab_names'))
    if exist(thetalab_name{1}, 'var')
      thetalab_variables.(thetalab_name{1}) = eval(thetalab_name{1});
    end
  end
  if exist('f', 'var') && is_function_handle(f)
    thetalab_variables.f = f(0.5) - f(0.25);  % at the F_POINTS of lab.py
  end
end
