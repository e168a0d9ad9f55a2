function value = log_ratio(p, q)
  % log(p / q), even where the quotient is beyond doubles.

  % Doubles keep all their digits from exp(-708) to exp(709).
  direct = log(p ./ q);
  value = merge(abs(direct) < 708, direct, log(p) - log(q));
end
