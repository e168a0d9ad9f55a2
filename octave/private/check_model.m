function [N0, N1, s, mu] = check_model(caller, N0, N1, s, mu)
  % The counts and the prior, stretched to one size.
  [N0, N1] = check_counts(caller, N0, N1);
  [s, mu] = check_prior(caller, s, mu, '');
  [N0, N1, s, mu] = broadcast(caller, N0, N1, s, mu);
end
