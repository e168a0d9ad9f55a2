function lab_leave(site)
  % A loop or a function ends.
  global lab_muted lab_run
  lab_muted = 0;
  if any(site == lab_run.loops)
    lab_run.ended(end + 1:site) = 0;
    lab_run.ended(site) = lab_run.ended(site) + 1;
    lab_run.passes(site) = 0;
  end
  fprintf('\x1de%d\x1c', site);
end
