function value = check_positive(caller, name, value)
  % Finite numbers above zero.
  value = as_doubles(caller, name, value);
  require(caller, name, value, value > 0 & value < Inf, 'positive and finite');
end
