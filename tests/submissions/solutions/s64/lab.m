s = 0.1;
N = 20;
ok = false;
while ~ok
    th = sqrt(s)*randn(1);
    ok = (th >= 0) && (th <= 1);
end
N0 = 0; N1 = 0;
for i = 1:N
    if rand > th
        N1 = N1 + 1;
    else
        N0 = N0 + 1;
    end
end
th_ML = N1/N;
th_MAP = median(real(roots([1 -1 -s*N s*N1])));
fprintf('theta = %.3f, ML = %.3f, MAP = %.3f\n', th, th_ML, th_MAP)
f = @(x) N1*log(x) + N0*log(1-x) - x^2/(2*s);
f1 = @(x) N1/x - N0/(1-x) - x/s;
th_GA = mygradientascent(f, f1, 0.5, 0.001, 300)
