n = 10;
level = 2;
noise = 0.5;
x = level + noise * randn(n, 1);
m = mean(x);
v = var(x);
width = 2 * 1.96 * sqrt(v / n);
