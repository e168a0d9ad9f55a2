function x = mygradientascent(f, f1, x0, gamma, n)
x=x0;
for j=1:n
x=x+f1(x)*gamma;
end
