function variables = thetalab_alone(folder, names)
  % Run lab.m itself as a student would: its folder is not on the path.
  rmpath(folder);
  restore = onCleanup(@() builtin('addpath', folder));
  variables = thetalab_script(fullfile(folder, 'lab.m'), names);
end
