function answer = harness_run(request)
  % Make a batch of calls. Each gives a cell of outputs, or the text of its error.
  pieces = mat2cell(request.numbers, 1, prod(request.shapes, 2));
  shapes = num2cell(request.shapes, 2)';
  values = cellfun(@reshape, pieces, shapes, 'UniformOutput', false);
  texts = ostrsplit(char(request.functions), "\n", true);

  % oct2py hangs on a flood of output, so it goes to a file that the harness watches.
  home = pwd();
  restore = {redirect(stdout, 'printed'), redirect(stderr, 'warned'), ...
             onCleanup(@() cd(home))};
  cd(char(request.folder));
  [results, warnings, ran, seconds] = make_calls(texts, request.calls, values, ...
                                                 request.measured);
  clear('restore');
  singular = ~cellfun('isempty', strfind(warnings, 'singular-matrix'));
  answer = struct('packed', harness_pack(results, request.most_elements), ...
                  'facts', [singular', seconds'; 0, 0], 'counters', [ran{:}, 0, 0]);
end

function [results, warnings, ran, seconds] = make_calls(texts, calls, values, measured)
  functions = cellfun(@str2func, texts, 'UniformOutput', false);
  [results, warnings, ran] = deal(cell(1, rows(calls)));
  seconds = zeros(size(results));
  [~] = harness_counters();
  start = cputime();
  for k = 1:numel(results)
    call = calls(k, :);  % which function, its first and last value, outputs, seed
    if call(5) >= 0
      builtin('rand', 'twister', call(5));
    end
    lastwarn('');
    try
      outputs = cell(1, call(4));
      [outputs{:}] = functions{call(1)}(values{call(2):call(3)});
      results{k} = outputs;
    catch failure
      results{k} = harness_describe(failure);
    end
    [~, warnings{k}] = lastwarn();
    if measured
      ran{k} = [harness_counters(), 0];
      seconds(k) = cputime() - start;
      start = start + seconds(k);
    end
    fputs(stdout, char(30));
    fflush(stdout);
  end
end

function restore = redirect(stream, name)
  saved = fopen(name, 'a');
  file = fopen(name, merge(stream == stdout, 'a', 'w'));
  fflush(stream);
  dup2(stream, saved);
  dup2(file, stream);
  fclose(file);
  restore = onCleanup(@() [dup2(saved, stream), fclose(saved)]);
end
