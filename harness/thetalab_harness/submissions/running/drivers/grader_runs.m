function grader_runs(scripts, wanted, limit, most, probes, jobs)
  % Run the scripts for each job. runs.py describes the arguments.
  global grader_wanted grader_left grader_settings grader_most grader_functions
  grader_most = most;
  the_end = sprintf('%cend 0 0 0\n', 29);
  widened = fullfile(fileparts(mfilename('fullpath')), 'widened');
  for job = jobs
    [seed, count, is_widened, spots, values] = job{1}{:};
    grader_settings = cell(size(wanted));
    grader_settings(spots) = num2cell(values);
    seed_all(seed);
    if is_widened
      addpath(widened);
    end
    for k = 1:count
      grader_wanted = wanted;
      grader_left = limit;
      grader_functions = {};
      run_once(scripts);
      for probe = probes
        call_function(probe{1}{:});
      end
      fputs(stderr, the_end);
    end
    if is_widened
      rmpath(widened);
    end
  end
end

function seed_all(seed)
  builtin('rand', 'state', [seed, 1]);
  builtin('randn', 'state', [seed, 2]);
  rande('state', [seed, 3]);
  randg('state', [seed, 4]);
  randp('state', [seed, 5]);
end

function run_once(grader_scripts)
  % The scripts run among these variables, and may clear them.
  try
    eval(grader_scripts);
  catch grader_failure
    if ~any(strcmp(grader_failure.identifier, {'grader:stop', 'harness:exit'}))
      grader_send('error', 0, harness_describe(grader_failure));
    end
  end
end

function call_function(spot, calls)
  global grader_wanted grader_left grader_functions
  grader_wanted(:) = 0;
  if spot <= numel(grader_functions) && ~isempty(grader_functions{spot})
    grader_left = 1e5;
    grader_send('calls', spot, 0);
    grader_calls(grader_functions{spot}, 1, calls);
  end
end
