% ejercicios 3 y 4
s = 0.1; N = 20;
do
  theta = sqrt(s)*randn;
until theta >= 0 && theta <= 1
X = rand(1,N) < theta;
N1 = sum(X); N0 = N - N1;
ML = N1/N;
sol = sort(roots([1 -1 -s*N s*N1]));
MAP = sol(2);
printf("theta: %f\nML: %f\nMAP: %f\n", theta, ML, MAP)
f = @(x) N1*log(x) + N0*log(1-x) - (x.^2)/(2*s);
f1 = @(x) N1./x - N0./(1-x) - x/s;
printf("ascenso: %f\n", mygradientascent(f, f1, 0.3, 0.0001, 100))
