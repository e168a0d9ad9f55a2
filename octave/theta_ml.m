function theta = theta_ml(N0, N1)
  % theta = theta_ml(N0, N1)
  %
  % The maximum likelihood estimate (exercise 1b).
  %
  % theta = N1 / (N0 + N1), or NaN with no data. Arrays broadcast.
  %
  % Example: theta_ml(14, 6) is 0.3.
  narginchk(2, 2);
  [N0, N1] = check_counts('theta_ml', N0, N1);
  theta = N1 ./ (N0 + N1);
end

%!assert (theta_ml(14, 6), 0.3)
%!assert (theta_ml([0, 3], [0; 1]), [NaN, 0; 1, 0.25])
%!assert (theta_ml(int8(100), int8(100)), 0.5)
%!error <theta_ml: N1 must be a whole number from 0 to 1e\+12, not -1> theta_ml(1, -1)
%!error id=thetalab:size theta_ml([1, 2], [1, 2, 3])
