function [value, total] = check_tally(caller, name, value, low)
  % A vector of counts from low upwards, and their total.
  most = 1e9;
  value = check_whole(caller, name, check_vector(caller, name, value), low, most);
  total = check_whole(caller, ['the total of ', name], sum(value), 0, most);
end
