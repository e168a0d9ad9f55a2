function text = harness_describe(failure)
  % An error's identifier, its places and its message, for failures.py to read.
  places = [{failure.stack.file}; {failure.stack.line}];
  stack = sprintf('%s:%d\n', places{:});
  text = [failure.identifier, char(31), stack, char(31), failure.message];
end
