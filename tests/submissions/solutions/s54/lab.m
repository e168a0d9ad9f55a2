pkg load statistics;
s = 0.1;
N = 20;
do
  theta = normrnd(0, s);
until theta >= 0 && theta <= 1
tosses = unifrnd(0,1,N,1) <= theta;
N1 = nnz(tosses); N0 = nnz(~tosses);
thetaML = N1/N;
z = sort(real(roots([1 -1 -N*s N1*s])));
thetaMAP = z(2);
printf("true %.4f  ML %.4f  MAP %.4f\n", theta, thetaML, thetaMAP);
f = @(t) N1*log(t) + N0*log(1-t) - t^2/(2*s);
f1 = @(t) N1/t - N0/(1-t) - t/s;
for g = [1e-4 1e-3 1e-2]
  printf("gamma=%g -> %.4f\n", g, mygradientascent(f, f1, 0.2, g, 200));
end
