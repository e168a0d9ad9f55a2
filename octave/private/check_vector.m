function value = check_vector(caller, name, value)
  % A list of numbers, perhaps empty.
  value = as_doubles(caller, name, value);
  if sum(size(value) > 1) > 1
    error('thetalab:size', '%s: %s must be a vector, not a matrix', caller, name);
  end
  value = reshape(value, 1, []);
end
