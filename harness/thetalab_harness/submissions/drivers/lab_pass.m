function lab_pass(site)
  % A loop starts a pass. After enough of them, nothing is reported until it ends.
  global lab_muted lab_run
  lab_run.passes(end + 1:site) = 0;
  lab_run.ended(end + 1:site) = 0;
  lab_run.passes(site) = lab_run.passes(site) + 1;
  if lab_run.passes(site) > lab_run.most_passes(min(lab_run.ended(site) + 1, end))
    lab_muted = site;
  else
    fprintf('\x1db%d\x1c', site);
  end
end
