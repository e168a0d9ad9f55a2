s = 0.1; N = 20;
theta_true = sample_theta(s);
obs = rand(1,N) < theta_true;
N1 = sum(obs); N0 = numel(obs) - N1;
theta_ML = N1/numel(obs);
cand = roots([1 -1 -s*N s*N1]);
theta_MAP = sum(cand) - max(cand) - min(cand);
theta_MAP = max(0, min(1, theta_MAP));
fprintf('%-6s %.4f\n', 'true', theta_true, 'ML', theta_ML, 'MAP', theta_MAP);
est = mygradientascent(@(x) f(x,N0,N1,s), @(x) f1(x,N0,N1,s), 0.5, 1e-3, 1e3)
