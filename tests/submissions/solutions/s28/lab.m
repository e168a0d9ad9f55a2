s = 0.1; N = 20;
errs = [];
for trial = 1:150
    theta_true = sqrt(s)*randn;
    while theta_true < 0 || theta_true > 1
        theta_true = sqrt(s)*randn;
    end
    U = randn(1,N);
    N1 = sum(U < theta_true);
    N0 = sum(U >= theta_true);
    theta_ML = N1/N;
    theta_MAP = median(roots([1 -1 -s*N s*N1]));
    errs(end+1,:) = abs([theta_ML theta_MAP] - theta_true);
end
mean_errors = mean(errs)
f = @(x) N1*log(x) + N0*log(1-x) - x.^2/(2*s);
f1 = @(x) N1./x - N0./(1-x) - x/s;
xn = mygradientascent(f, f1, 0.5, 0.001, 400)
