function harness_reset(shared_stream, folders)
  % Forget the code that ran before, and what it changed. Add the folders to the path.
  mlock();
  persistent original
  if isempty(original)
    original = path();
  elseif ~strcmp(path(), original)
    path(original);
  end
  clear('-functions');
  clear('-global');
  format();
  split_long_rows(false);
  for folder = flip(ostrsplit(char(folders), "\n", true))
    if isfolder(folder{1})
      addpath(fullfile(pwd(), folder{1}));
    end
  end
  if shared_stream
    addpath(fullfile(pwd(), 'drivers', 'stream'));
  end
end
