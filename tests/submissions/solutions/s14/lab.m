s = 0.1; N = 20; runs = 250;
results = zeros(runs, 3);   % true, ML, MAP
for k = 1:runs
    do
        th = rand;      % uniform proposal, accept with the gaussian weight
    until rand < exp(-th^2/(2*s))
    N1 = sum(rand(1,N) < th);
    N0 = N - N1;
    r = roots([-1 1 s*N -s*N1]);
    results(k,:) = [th, N1/N, median(real(r))];
end
rmse_ML = sqrt(mean((results(:,2)-results(:,1)).^2))
rmse_MAP = sqrt(mean((results(:,3)-results(:,1)).^2))
hist(results(:,3)-results(:,1), 20)
f = @(x) N1*log(x) + N0*log(1-x) - x.^2/(2*s);
f1 = @(x) N1./x - N0./(1-x) - x/s;
% TODO 4b
