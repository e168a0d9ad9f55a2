s = 0.1; N = 20; nrep = 200;
err_ml = zeros(1,nrep); err_map = zeros(1,nrep);
for essai = 1:nrep
  theta_true = sqrt(s)*randn;
  while theta_true<0 || theta_true>1
    theta_true = sqrt(s)*randn;
  end
  X = rand(1,N)<theta_true;
  N1 = sum(X); N0 = N-N1;
  theta_ML = N1/N;
  rac = sort(roots([1, -1, -s^2*N, s^2*N1]));
  theta_MAP = rac(2);
  err_ml(essai) = abs(theta_ML-theta_true);
  err_map(essai) = abs(theta_MAP-theta_true);
end
disp(['erreur ML : ', num2str(mean(err_ml))])
disp(['erreur MAP : ', num2str(mean(err_map))])
