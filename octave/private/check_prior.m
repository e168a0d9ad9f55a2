function [s, mu] = check_prior(caller, s, mu, prefix)
  % The variance and the centre of a prior.
  s = as_doubles(caller, [prefix, 's'], s);
  ok = (s >= 1e-12 & s <= 1e12) | s == Inf;
  require(caller, [prefix, 's'], s, ok, 'a variance from 1e-12 to 1e+12, or Inf');
  mu = as_doubles(caller, [prefix, 'mu'], mu);
  require(caller, [prefix, 'mu'], mu, mu >= 0 & mu <= 1, 'from 0 to 1');
end
