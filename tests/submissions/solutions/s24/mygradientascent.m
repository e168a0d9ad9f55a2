function x = mygradientascent(f, f1, x0, gamma, n)
% renvoie le n-ième itéré
x = x0;
for compteur = 1:n
    x = x + gamma*f1(x);
end;
