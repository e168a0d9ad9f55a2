function number = harness_start(home)
  % Prepare a session, and give its version.
  setenv('HOME', char(home));
  crash_dumps_octave_core(false);
  missing_function_hook('');  % it searches all the packages at each error

  % oct2py brings an input and a pause that wait for Python's keyboard.
  folders = strsplit(path(), pathsep());
  rmpath(folders{~cellfun('isempty', regexp(folders, 'octave_kernel$'))});
  number = version();
end
