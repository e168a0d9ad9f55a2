function grader_calls(name, count, calls)
  % Call a function with each list of arguments, and send `count` outputs or the error.
  for k = 1:numel(calls)
    try
      outputs = cell(1, count);
      [outputs{:}] = feval(name, calls{k}{:});
      if count == 1 && isscalar(outputs{1}) && isa(outputs{1}, 'double') && ...
         isreal(outputs{1})
        fputs(stderr, sprintf('%coutput 0 0 %.17g\n', 29, outputs{1}));
      else
        grader_send('outputs', 0, outputs);
      end
    catch failure
      grader_send('error', 0, harness_describe(failure));
    end
  end
end
