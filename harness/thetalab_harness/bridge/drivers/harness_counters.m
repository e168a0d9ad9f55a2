function counters = harness_counters()
  % The counters that ran since the last question. probes/octave_lines.py adds them.
  % With no output it only saves them, which is needed before code clears its globals.
  mlock();
  persistent saved
  global harness_ran
  saved = [saved, find(harness_ran)];
  harness_ran = [];
  if nargout > 0
    counters = saved;
    saved = [];
  end
end
