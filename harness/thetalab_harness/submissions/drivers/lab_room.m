function room = lab_room(kind, site, count)
  % How many numbers of an array to show, or whether to try a function once more.
  global lab_run
  lab_run.shown(end + 1:site) = 0;
  lab_run.shown(site) = lab_run.shown(site) + (count > 8);
  if strcmp(kind, 'function')
    room = lab_run.complete && lab_run.shown(site) <= 2;
  elseif count <= 8 || (lab_run.complete && lab_run.shown(site) <= 8)
    room = min(count, 2000);
  else
    room = min(count, 30) * (lab_run.steered && lab_run.shown(site) == 1);
  end
end
