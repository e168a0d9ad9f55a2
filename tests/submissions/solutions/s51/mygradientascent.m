function x = mygradientascent(f, f1, x0, gamma, n)
x = x0;
zaehler = 1;
while zaehler <= n
  x = x + gamma*f1(x);
  zaehler++;
end
end
