function x = mygradientascent(f, f1, start, gamma, anzahl)
x = start;
while anzahl > 0
    x = x + gamma*f1(x);
    anzahl = anzahl - 1;
end
