function number = thetalab_start()
  % Prepare a session for checking, and give its version.
  crash_dumps_octave_core(false);

  % oct2py brings an input and a pause that wait for Python's keyboard.
  folders = strsplit(path(), pathsep());
  rmpath(folders{~cellfun('isempty', regexp(folders, 'octave_kernel$'))});
  number = version();
end
