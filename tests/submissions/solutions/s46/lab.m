sigma = 0.1; % s is the standard deviation here, as in 3c
N = 20;
theta_true = abs(sigma*randn);
while theta_true > 1
  theta_true = abs(sigma*randn);
end
flips = rand(1,N) < theta_true;
N1 = sum(flips); N0 = N - N1;
theta_ML = N1/N;
rs = sort(real(roots([1 -1 -N*sigma^2 N1*sigma^2])));
theta_MAP = rs(2);
theta_true, theta_ML, theta_MAP
