function [N0, N1] = check_counts(caller, N0, N1)
  % The numbers of zeros and of ones, stretched to one size.
  most = 1e12;
  N0 = check_whole(caller, 'N0', N0, 0, most);
  N1 = check_whole(caller, 'N1', N1, 0, most);
  [N0, N1] = broadcast(caller, N0, N1);
  N = N0 + N1;
  require(caller, 'N0 + N1', N, N <= most, 'at most 1e+12');
end
