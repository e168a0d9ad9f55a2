function lab_enter(site)
  % A function is called. After many calls in one run, they are no longer reported.
  global lab_muted lab_left lab_run
  lab_left -= 5;
  lab_run.passes(end + 1:site) = 0;
  lab_run.passes(site) = lab_run.passes(site) + 1;
  if lab_left < 0
    lab_stop();
  elseif lab_run.passes(site) > lab_run.most_calls
    lab_muted = site;
  else
    fprintf('\x1dc%d\x1c', site);
  end
end
