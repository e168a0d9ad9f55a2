function shape = grader_size(parameters, given)
  % The size of a random array: as given, or else that of its parameters.
  shape = [given{:}];
  if isempty(given)
    shape = size(parameters);
  end
end
