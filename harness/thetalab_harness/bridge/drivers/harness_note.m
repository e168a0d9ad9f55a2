function value = harness_note(site, value, replacements)
  % Log an assignment, as assignment_log.py does. With no arguments, give the log.
  mlock();
  persistent entries visits
  if nargin == 0
    value = entries;
    entries = {};
    visits = 0;
  elseif nargin == 3
    visits = sum([visits, 1]);
    if visits <= numel(replacements)
      value = replacements{visits};
    end
  elseif numel(entries) < 2000
    if (isnumeric(value) || islogical(value)) && numel(value) <= 2000
      entries{end + 1} = {site, value};
    else
      entries{end + 1} = {site, ''};
    end
  end
end
