function harness_reset(shared_stream)
  % Forget the code that ran before, and what it changed.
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
  if shared_stream
    addpath(fullfile(pwd(), 'drivers', 'stream'));
  end
end
