% Übung 3 und 4
s = 0.1; N = 20;
thetaWahr = 0.5 + sqrt(s)*randn;
while thetaWahr < 0 || thetaWahr > 1
    thetaWahr = 0.5 + sqrt(s)*randn;
end
X = rand(1,N) < thetaWahr;
Einsen = sum(X); Nullen = N - Einsen;
thetaML = Einsen/N;
nst = sort(roots([1 -1 -s*N s*Einsen]));
thetaMAP = nst(2);
fprintf('Wahrer Wert %f, ML %f, MAP %f\n', thetaWahr, thetaML, thetaMAP);
f = @(x) Einsen*log(x) + Nullen*log(1-x) - x.^2/(2*s);
f1 = @(x) Einsen./x - Nullen./(1-x) - x/s;
fprintf('Gradientenaufstieg %f\n', mygradientascent(f,f1,0.5,0.001,500));
