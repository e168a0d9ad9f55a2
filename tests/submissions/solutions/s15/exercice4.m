exercice3;
f = @(x) N1*log(x) + N0*log(1-x) - x.^2/(2*s);
f1 = @(x) N1./x - N0./(1-x) - x/s;
for gamma = [0.0001 0.001 0.1]
  disp([gamma, montee_gradient(f, f1, 0.5, gamma, 500)])
end
