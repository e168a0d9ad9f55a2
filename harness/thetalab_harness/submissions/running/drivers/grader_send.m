function grader_send(kind, number, value, most)
  % Send one message. Of an array with more than `most` numbers, only the first is sent.
  if nargin < 4
    most = 1e6;
  end
  fprintf(stderr, '%c%s %d 0 %s\n', 29, kind, number, grader_encode(value, most));
end
