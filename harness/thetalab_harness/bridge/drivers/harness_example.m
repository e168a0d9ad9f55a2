function harness_example(harness_statements)
  % Run the statements of an example. One that fails does not stop those after it.
  for harness_statement = harness_statements
    try
      evalc(harness_statement{1});
    catch
      continue
    end
  end
end
