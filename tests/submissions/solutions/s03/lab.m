% all the repetitions at once (3c); each column is one experiment
s = 0.1; N = 20; M = 1000;
theta_true = sqrt(s)*randn(1,M);
bad = theta_true<0 | theta_true>1;
while any(bad)
  theta_true(bad) = sqrt(s)*randn(1,sum(bad));
  bad = theta_true<0 | theta_true>1;
end
X = rand(N,M) < repmat(theta_true,N,1);
N1 = sum(X); N0 = N - N1;
theta_ML = N1/N;
theta_MAP = arrayfun(@(k) median(roots([1 -1 -s*N s*k])), N1);
fprintf('MAP is closer in %.1f%% of the runs\n', 100*mean(abs(theta_MAP-theta_true) < abs(theta_ML-theta_true)));
figure; plot(theta_true, theta_ML, 'r.', theta_true, theta_MAP, 'b.');
legend('ML','MAP'); xlabel('true theta');
f = @(x,n0,n1,s) n1*log(x)+n0*log(1-x)-x.^2/(2*s);
f1 = @(x,n0,n1,s) n1./x-n0./(1-x)-x/s;
xa = mygradientascent(@(x) f(x,N0(1),N1(1),s), @(x) f1(x,N0(1),N1(1),s), .5, .001, 800)
