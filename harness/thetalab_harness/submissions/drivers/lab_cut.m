function cut = lab_cut()
  % Whether to leave a loop of experiments that has shown enough of them.
  global lab_run
  cut = lab_run.cuts;
  if cut
    fprintf('\x1dx\x1c');
  end
end
