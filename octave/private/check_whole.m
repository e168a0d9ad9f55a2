function value = check_whole(caller, name, value, low, high)
  % Whole numbers from low to high.
  value = as_doubles(caller, name, value);
  ok = value >= low & value <= high & value == floor(value);
  rule = sprintf('a whole number from %.10g to %.10g', low, high);
  require(caller, name, value, ok, rule);
end
