function grader_send(kind, number, value)
  % Send one message.
  text = grader_encode(value, 1e6);
  fputs(stderr, sprintf('%c%s %d 0 %s\n', 29, kind, number, text));
end
