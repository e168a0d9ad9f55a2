function thetalab_lab()
  % Make the runs that lab_plan.json asks for, as thetalab_driver.py does.
  global lab_muted lab_left lab_run
  plan = jsondecode(fileread('lab_plan.json'));
  [spent, whole, number] = deal(0);
  while number == 0 || (spent < plan.work && number < plan.most_complete) || ...
        (whole == 0 && number < plan.tries)
    number += 1;
    whole += one_run(plan, number, 'complete', plan.endless);
    spent += plan.endless - lab_left + plan.work_of_a_run;
  end
  for k = number + 1:plan.runs
    one_run(plan, k, 'short', plan.work_of_a_short_run);
  end
  addpath(fullfile(fileparts(mfilename('fullpath')), 'steering'));
  for k = 1:numel(plan.steerings)
    one_run(plan, k, plan.steerings{k}, 4 * plan.work_of_a_short_run);
  end
end

function whole = one_run(plan, number, kind, work)
  global lab_muted lab_left lab_run
  [lab_muted, lab_left, lab_run] = deal(0, work, plan);
  [lab_run.passes, lab_run.ended, lab_run.shown] = deal([]);
  [lab_run.kind, lab_run.solved] = deal(kind, false);
  lab_run.complete = strcmp(kind, 'complete');
  lab_run.steered = ~lab_run.complete && ~strcmp(kind, 'short');
  generators = {@rand, @randn, @rande, @randg, @randp};
  for k = 1:numel(generators)
    builtin(func2str(generators{k}), 'state', [number, k, lab_run.steered]);
  end
  fprintf('\x1dR%s\x1c', kind);
  failure = run_scripts(plan.scripts);

  % A function of a package that is installed: load that, and begin again.
  if ~isempty(failure) && load_package(failure.message)
    fprintf('\x1dZ\x1c');
    whole = one_run(plan, number, kind, work);
    return
  end
  lab_muted = 0;
  for name = fieldnames(plan.to_try)'
    lab_try(plan.to_try.(name{1}), str2func(name{1}));
  end
  whole = isempty(failure) || strcmp(failure.identifier, 'harness:exit');
  if isempty(failure)
    fprintf('\x1dF\x1c');
  else
    fprintf('\x1dF%s\x1c', harness_describe(failure));
  end
  fflush(stdout);
end

function lab_failure = run_scripts(lab_scripts)
  % The scripts run among these variables, and may clear them.
  try
    eval(sprintf('source(''%s'');', lab_scripts{:}));
    lab_failure = [];
  catch lab_failure
  end
end

function loaded = load_package(message)
  persistent tried
  package = regexp(message, 'belongs to the (\w+) package', 'tokens', 'once');
  loaded = ~isempty(package) && ~any(strcmp(package{1}, tried));
  if loaded
    tried{end + 1} = package{1};
    try
      pkg('load', package{1});
    catch
      loaded = false;
    end
  end
end
