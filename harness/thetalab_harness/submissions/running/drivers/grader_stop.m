function grader_stop()
  % End a run that has shown all that was wanted, or has used up its steps.
  error('grader:stop', 'The run is over.');
end
