pkg load statistics
N = 20;
% 3c first: try several s, finishing with the one in the handout
for s = [1 0.5 0.02 0.1]
  d = [];
  for rep = 1:100
    theta_true = -1;
    while theta_true < 0 || theta_true > 1
      theta_true = normrnd(0, sqrt(s));
    end
    N1 = binornd(N, theta_true);
    N0 = N - N1;
    theta_ML = N1/N;
    r = sort(real(roots([1 -1 -s*N s*N1])));
    theta_MAP = r(2);
    d = [d; abs(theta_ML-theta_true), abs(theta_MAP-theta_true)];
  end
  printf('s=%.2f  mean error ML=%.4f  MAP=%.4f\n', s, mean(d(:,1)), mean(d(:,2)));
end
% MAP helps most when s is small
f = @(x) N1*log(x)+N0*log(1-x)-x.*x/(2*s);
f1 = @(x) N1./x-N0./(1-x)-x/s;
xs = mygradientascent(f,f1,0.4,0.001,700)
