function value = log_rising(a, n)
  % The log of a (a + 1) ... (a + n - 1) / (a + n)^n.

  % The product is Gamma(a + n) / Gamma(a). In Stirling's formula for the two, the
  % huge terms cancel on paper, and what is left is about as large as n at most.
  rest = stirling_rest(a + n) - stirling_rest(a);
  value = (a - 0.5) .* log_growth(a, n) - n + rest;
end

function rest = stirling_rest(x)
  % What Stirling's formula lacks of log Gamma(x).

  % Gamma(x) = x! / x, and in this form the tiniest x does not overflow.
  stirling = (x - 0.5) .* log(x) - x + log(2 * pi) / 2;
  difference = gammaln(x + 1) - log(x) - stirling;

  % From 100 on, the series is as good as the difference, and soon far better.
  series = 1 ./ (12 * x) - 1 ./ (360 * x.^3);
  rest = merge(x < 100, difference, series);
end
