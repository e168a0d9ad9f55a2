%% Exercise 3
clear; clc;
s = 0.1; N = 20;
candidates = sqrt(s)*randn(1,1000);
candidates = candidates(candidates>=0 & candidates<=1);
theta_true = candidates(1)
X = rand(1,N) < theta_true;
N1 = sum(X==1); N0 = sum(X==0);
theta_ML = mean(X)
R = sort(roots([1 -1 -s*(N0+N1) s*N1]));
theta_MAP = R(2)
%% Exercise 4
f = @(x) N1*log(x)+N0*log(1-x)-0.5*x.^2/s;
f1 = @(x) N1./x-N0./(1-x)-x/s;
for n = [10 100 1000]
    fprintf('n = %4d : %.5f\n', n, mygradientascent(f,f1,0.5,0.001,n));
end
