1; % everything is in this file

function t = draw_prior(s)
  do
    t = sqrt(s) * randn();
  until (t >= 0 && t <= 1)
endfunction

function x = mygradientascent(f, f1, x0, gamma, n)
  x = x0;
  for k = 1:n
    x = x + gamma * f1(x);
  endfor
endfunction

s = 0.1;
N = 20;
theta_true = draw_prior(s);
x = rand(1, N) < theta_true;
N1 = sum(x);
N0 = N - N1;
theta_ml = N1 / N;
rts = real(roots([1, -1, -s*N, s*N1]));
theta_map = min(rts(rts > -1e-9));   # smallest root that is not negative
printf("theta_true = %g\ntheta_ml = %g\ntheta_map = %g\n", theta_true, theta_ml, theta_map);
f = @(t) N1*log(t) + N0*log(1-t) - t.^2/(2*s);
f1 = @(t) N1./t - N0./(1-t) - t/s;
printf("ascent: %g\n", mygradientascent(f, f1, 0.25, 5e-4, 2000));
