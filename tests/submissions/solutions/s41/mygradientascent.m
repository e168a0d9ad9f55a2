function x = mygradientascent(f, f1, x0, gamma, n)
% Inputs : f function, f1 gradient, x0 start, gamma step, n iterations
% Output : x, the n-th iterate
if nargin < 5
    n = 100;
end
x = x0;
for iteration = 1:n
    slope = f1(x);
    x = x + gamma * slope;
end
end
