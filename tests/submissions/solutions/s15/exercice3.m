s = 0.1; N = 20;
theta_vrai = gauss_tronquee(s)
X = floor(rand(1,N) + theta_vrai);  % vaut 1 avec proba theta
N1 = sum(X), N0 = N - N1
theta_ML = N1/N
P = [1 -1 -s*N s*N1];
z = roots(P);
z = z(z > -1e-10 & z < 1+1e-10);
theta_MAP = min(z)
