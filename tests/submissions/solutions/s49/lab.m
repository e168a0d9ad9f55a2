function lab()
  [t, ml, map, N0, N1] = experiment(0.1, 20);
  fprintf('theta_true = %.4f\nN0 = %d, N1 = %d\ntheta_ML = %.4f\ntheta_MAP = %.4f\n', t, N0, N1, ml, map);
  wins = 0;
  for k = 1:400
    [a, b, c] = experiment(0.1, 20);
    wins = wins + (abs(c-a) < abs(b-a));
  end
  fprintf('MAP wins %d times out of 400\n', wins);
  s = 0.1;
  f = @(x) N1*log(x) + N0*log(1-x) - x^2/(2*s);
  f1 = @(x) N1/x - N0/(1-x) - x/s;
  fprintf('gradient ascent: %.4f\n', mygradientascent(f, f1, 0.5, 0.001, 1000));
end

function [t, ml, map, N0, N1] = experiment(s, N)
  t = inf;
  while t < 0 || t > 1
    t = randn*sqrt(s);
  end
  N1 = sum(rand(N,1) < t);
  N0 = N - N1;
  ml = N1/N;
  map = median(real(roots([1 -1 -s*N s*N1])));
end
