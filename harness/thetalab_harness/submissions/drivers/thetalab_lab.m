function thetalab_lab(most, enough, soon, latest)
  % Run lab.m up to `most` times, with other random numbers each time. Stop `soon`
  % seconds in if there are `enough` runs, and at the `latest` if not.
  script = fullfile(pwd(), 'lab.m');
  start = tic();
  for k = 1:most
    rand('state', [k, 1]);
    randn('state', [k, 2]);
    if ~run_once(script) || toc(start) > latest || (toc(start) > soon && k >= enough)
      return
    end
  end
end

function thetalab_ok = run_once(thetalab_script)
  % The script runs among these variables, hence their long names.
  try
    source(thetalab_script);
    thetalab_failure = [];
  catch thetalab_failure
  end
  thetalab_names = who()';
  thetalab_values = eval(['{', sprintf('%s,', thetalab_names{:}), '}']);
  thetalab_ok = report(thetalab_names, thetalab_values, thetalab_failure);
end

function ok = report(names, values, failure)
  thetalab_record(names, values, failure);
  ok = isempty(failure) || strncmp(failure.identifier, 'harness:', 8);
end
