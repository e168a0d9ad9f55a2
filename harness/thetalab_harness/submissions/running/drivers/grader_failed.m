function grader_failed(failure, is_harmless)
  % Send the error of one statement, after which the run goes on.
  if any(strcmp(failure.identifier, {'grader:stop', 'harness:exit'}))
    rethrow(failure);
  end
  grader_send('error', is_harmless, harness_describe(failure));
end
